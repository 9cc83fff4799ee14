package sprites

import (
	"cmp"
	"image"
	"slices"

	"github.com/ebipilot/ebipilot/internal/game/scene"
)

// maxMatches bounds the matches of one name or picture, as each is compared with the others.
const maxMatches = 1000

// drawsOf returns the indexes of the draws that read a wanted source, in reading order. Of those
// in about the same place, as a shadow is, only the front one counts.
func drawsOf(view scene.View, wanted func(scene.Source) bool) []int {
	var found []int
	for i := len(view) - 1; i >= 0 && len(found) < maxMatches; i-- {
		if !slices.ContainsFunc(view[i].Sources(), wanted) {
			continue
		}
		isBehind := func(front int) bool { return coincide(view[front].Screen, view[i].Screen) }
		if !slices.ContainsFunc(found, isBehind) {
			found = append(found, i)
		}
	}
	slices.SortStableFunc(found, func(a, b int) int {
		first := scene.Middle(view[a].Screen)
		second := scene.Middle(view[b].Screen)
		return cmp.Or(cmp.Compare(first.Y, second.Y), cmp.Compare(first.X, second.X))
	})
	return found
}

// coincide reports whether two boxes share over half of the larger one.
func coincide(a, b image.Rectangle) bool { return 2*area(a.Intersect(b)) > max(area(a), area(b)) }

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }
