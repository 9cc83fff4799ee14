package verbs

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/game/state"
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
		names := newImageNames(g)
		result := rpc.SceneResult{Reply: g.reply(), Draws: []rpc.Draw{}, Lost: lost}
		for _, draw := range draws {
			// Every draw is described, so that a filter does not change the images' numbers.
			listed := describeDraw(draw, names)
			if !inRegion(draw.Box, p.Region) || !strings.Contains(strings.ToLower(listed.Source), wantedSource) {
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

func describeDraw(draw scene.Drawn, names *imageNames) rpc.Draw {
	listed := rpc.Draw{Kind: draw.Kind.String(), Box: golden.BoxOf(draw.Box), Text: draw.Text}
	listed.Target = names.of(draw.Target)
	listed.Source = names.of(draw.Source)
	if draw.Source != nil {
		region := golden.BoxOf(draw.Region)
		listed.Region = &region
	}
	return listed
}

// imageNames names an image by the shortest state path to it, or else by a number. The
// path of a sub-image is not used, as it would say too little of the whole.
type imageNames struct {
	names      map[*scene.Layer]string
	lastNumber int
}

func newImageNames(g *Game) *imageNames {
	names := map[*scene.Layer]string{nil: ""}
	state.EachOpaque(g.Root, func(path state.Path, value any) {
		if layer := g.Engine.LayerOf(value); layer != nil && names[layer] == "" {
			names[layer] = path.String()
		}
	})
	return &imageNames{names: names}
}

func (n *imageNames) of(layer *scene.Layer) string {
	if _, named := n.names[layer]; !named {
		n.lastNumber++
		size := layer.Size()
		n.names[layer] = fmt.Sprintf("#%d (%dx%d)", n.lastNumber, size.X, size.Y)
	}
	return n.names[layer]
}
