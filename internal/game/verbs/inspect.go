package verbs

import (
	"cmp"
	"image"
	"slices"

	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

func init() {
	on(locatorAt)
	on(imagePaths)
	on(byHand)
	on(tickCosts)
}

func locatorAt(g *Game, r request, p catalog.LocatorAt) (catalog.Locator, error) {
	return readPicture(g, r, func() (catalog.Locator, error) {
		found, _ := g.Gestures.LocatorAt(image.Pt(p.X, p.Y), false)
		return catalog.Locator{Text: found.Text, Sprite: found.Sprite, Nth: found.Nth}, nil
	})
}

func imagePaths(g *Game, r request, p catalog.ImagePaths) (catalog.ImagePathsResult, error) {
	return read(g, r, func() (catalog.ImagePathsResult, error) {
		return catalog.ImagePathsResult{Paths: g.Screen.Sprites.PathsLike(p.Path, p.Limit)}, nil
	})
}

func byHand(g *Game, r request, _ catalog.ByHand) (struct{}, error) {
	return read(g, r, func() (struct{}, error) {
		g.Gestures.ExpectPersonsClick()
		return struct{}{}, nil
	})
}

func tickCosts(g *Game, r request, p catalog.TickCosts) (catalog.TickCostsResult, error) {
	ticks, err := read(g, r, func() ([]loop.Measure, error) { return g.Loop.Measures(p.Since), nil })
	byLength := func(a, b loop.Measure) int { return cmp.Compare(updateMS(a)+drawMS(a), updateMS(b)+drawMS(b)) }
	result := catalog.TickCostsResult{Ticks: []catalog.TickCost{}}
	groupSize := (len(ticks) + p.Limit - 1) / p.Limit
	for first := 0; first < len(ticks); first += groupSize {
		m := slices.MaxFunc(ticks[first:min(first+groupSize, len(ticks))], byLength)
		result.Ticks = append(result.Ticks, catalog.TickCost{
			Tick:      m.Tick,
			UpdateMS:  updateMS(m),
			DrawMS:    drawMS(m),
			Draws:     m.Draws,
			DrawCalls: m.DrawCalls,
		})
	}
	return result, err
}
