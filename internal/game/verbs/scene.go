package verbs

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/game/sprites"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/rpc"
)

const defaultDraws = 100

func init() {
	on(listText)
	on(listDraws)
}

// inRegion reports whether a box overlaps a region. A nil region is the whole screen.
func inRegion(box image.Rectangle, region *rpc.Rect) bool {
	return region == nil || box.Overlaps(region.Bounds())
}

func labelOf(line scene.Line) rpc.Label {
	return rpc.Label{Text: line.Text, Box: golden.BoxOf(line.Box)}
}

func listText(g *Game, r request, p rpc.Text) (rpc.TextResult, error) {
	return readPicture(g, r, func() (rpc.TextResult, error) {
		var lines []scene.Line
		for _, line := range scene.Lines() {
			if inRegion(line.Box, p.Region) {
				lines = append(lines, line)
			}
		}
		result := rpc.TextResult{Reply: g.reply(), Texts: []rpc.Label{}}
		result.Warning = strings.Join(scene.UnreadFonts(), "; ")
		for _, line := range scene.Find(lines, p.Find) {
			result.Texts = append(result.Texts, labelOf(line))
		}
		return result, nil
	})
}

func listDraws(g *Game, r request, p rpc.Scene) (rpc.SceneResult, error) {
	limit := cmp.Or(p.Limit, defaultDraws)
	wantedSource := strings.ToLower(p.Source)
	return readPicture(g, r, func() (rpc.SceneResult, error) {
		draws, lost := scene.Draws()
		// A draw that reaches the screen in several places is given the front one.
		onScreen := map[int]image.Rectangle{}
		for _, placed := range scene.Look() {
			onScreen[placed.Number] = placed.Screen
		}
		names := newImageNames(g)
		result := rpc.SceneResult{Reply: g.reply(), Draws: []rpc.Draw{}, Lost: lost}
		for _, draw := range draws {
			// Every draw is described, so that a filter does not change the images' numbers.
			listed := describeDraw(draw, onScreen[draw.Number], names)
			sources := strings.Join(append([]string{listed.Source, listed.File}, listed.Extra...), "\n")
			if !inRegion(onScreen[draw.Number], p.Region) || !strings.Contains(strings.ToLower(sources), wantedSource) {
				continue
			}
			result.Total++
			if result.Total > p.Offset && len(result.Draws) < limit {
				result.Draws = append(result.Draws, listed)
			}
		}
		return result, nil
	})
}

// describeDraw is given the part of the screen that shows the draw, which may be empty.
func describeDraw(draw scene.Drawn, onScreen image.Rectangle, names *imageNames) rpc.Draw {
	listed := rpc.Draw{Kind: draw.Kind.String(), Box: golden.BoxOf(draw.Box), Text: draw.Text}
	if draw.Target != nil {
		listed.Target = names.of(scene.Source{Layer: draw.Target})
	}
	if draw.Source != nil {
		listed.Source = names.of(scene.Source{Layer: draw.Source, Region: draw.Region})
		listed.File = names.sprites.FileOf(draw.Source)
		region := golden.BoxOf(draw.Region)
		listed.Region = &region
	}
	for _, source := range draw.Extra {
		listed.Extra = append(listed.Extra, names.of(source))
	}
	if !onScreen.Empty() {
		box := golden.BoxOf(onScreen)
		listed.Screen = &box
	}
	return listed
}

// imageNames gives a number to each image that has no name.
type imageNames struct {
	sprites *sprites.Names
	numbers map[*scene.Layer]int
}

func newImageNames(g *Game) *imageNames {
	g.Screen.Sprites.Refresh()
	return &imageNames{sprites: g.Screen.Sprites, numbers: map[*scene.Layer]int{}}
}

func (n *imageNames) of(source scene.Source) string {
	if name := n.sprites.Of(source); name != "" {
		return name
	}
	if n.numbers[source.Layer] == 0 {
		n.numbers[source.Layer] = len(n.numbers) + 1
	}
	size := source.Layer.Size()
	return fmt.Sprintf("#%d (%dx%d)", n.numbers[source.Layer], size.X, size.Y)
}
