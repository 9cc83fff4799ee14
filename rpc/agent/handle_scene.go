package agent

import (
	"cmp"
	"fmt"
	"image"
	"reflect"
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

const defaultDraws = 100

func init() {
	on((*Agent).text)
	on((*Agent).scene)
	on((*Agent).image)
}

func reaches(b image.Rectangle, region *rpc.Rect) bool {
	return region == nil || b.Overlaps(region.Bounds())
}

func labelOf(l scene.Line) rpc.Label { return rpc.Label{Text: l.Text, Box: golden.BoxOf(l.Box)} }

func (a *Agent) text(c caller, p rpc.Text) (rpc.TextResult, error) {
	return glance(a, c, func(reply rpc.Reply) (rpc.TextResult, error) {
		var lines []scene.Line
		for _, l := range scene.Lines() {
			if reaches(l.Box, p.Region) {
				lines = append(lines, l)
			}
		}
		r := rpc.TextResult{Reply: reply, Texts: []rpc.Label{}}
		for _, l := range scene.Find(lines, p.Find) {
			r.Texts = append(r.Texts, labelOf(l))
		}
		return r, nil
	})
}

func (a *Agent) scene(c caller, p rpc.Scene) (rpc.SceneResult, error) {
	return glance(a, c, func(reply rpc.Reply) (rpc.SceneResult, error) {
		draws, lost := scene.Draws()
		r, name := rpc.SceneResult{Reply: reply, Draws: []rpc.Draw{}, Lost: lost}, a.imageNames()
		for _, d := range draws {
			listed := rpc.Draw{Kind: d.Kind.String(), Box: golden.BoxOf(d.Box), Target: name(d.Target), Source: name(d.Source), Text: d.Text}
			if !reaches(d.Box, p.Region) || !strings.Contains(strings.ToLower(listed.Source), strings.ToLower(p.Source)) {
				continue
			}
			if d.Source != nil {
				region := golden.BoxOf(d.Region)
				listed.Region = &region
			}
			if r.Total++; r.Total > p.Offset && len(r.Draws) < cmp.Or(p.Limit, defaultDraws) {
				r.Draws = append(r.Draws, listed)
			}
		}
		return r, nil
	})
}

// imageNames returns a function that names an image by the shortest state path
// to it, or else by a number. A sub-image's path would say too little of the whole.
func (a *Agent) imageNames() func(*Layer) string {
	names, numbered := map[*Layer]string{nil: ""}, 0
	state.EachOpaque(a.root, func(path state.Path, value any) {
		if layer := a.engine.LayerOf(value); layer != nil && names[layer] == "" {
			names[layer] = path.String()
		}
	})
	return func(l *Layer) string {
		if _, named := names[l]; !named {
			numbered++
			names[l] = fmt.Sprintf("#%d (%dx%d)", numbered, l.Size().X, l.Size().Y)
		}
		return names[l]
	}
}

func (a *Agent) image(c caller, p rpc.Image) (rpc.ScreenshotResult, error) {
	whole, reply, err := a.capture(c, func() (*image.RGBA, error) {
		value, err := parsePath(p.Path).In(p.Name).Query(a.root)
		img, isImage := value.(image.Image)
		switch v := reflect.ValueOf(value); {
		case err != nil:
			return nil, stateError(err)
		case value == nil || v.Kind() == reflect.Pointer && v.IsNil():
			return nil, fmt.Errorf("%s is nil", p.Path)
		case !isImage:
			return nil, fmt.Errorf("%s is of type %T, not an image", p.Path, value)
		case img.Bounds().Empty() || img.Bounds().Dx()*img.Bounds().Dy() > picture.MaxPixels:
			return nil, fmt.Errorf("%s is %dx%d, which cannot be saved", p.Path, img.Bounds().Dx(), img.Bounds().Dy())
		}
		// Reading one of the engine's a pixel at a time would take far longer.
		if own, ok := img.(interface{ ReadPixels([]byte) }); ok {
			whole := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
			own.ReadPixels(whole.Pix)
			return whole, nil
		}
		return picture.Of(img), nil
	})
	if err != nil {
		return rpc.ScreenshotResult{}, err
	}
	return deliver(whole, reply, rpc.Screenshot{Output: p.Output, Base64: p.Base64, Region: p.Region, Scale: p.Scale, MaxSize: p.MaxSize})
}
