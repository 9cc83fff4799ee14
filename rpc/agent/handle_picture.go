package agent

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// maxListed is how many pixels may be given one by one.
	maxListed = 1 << 18
	// symbols stand for a grid's colours, the commonest first.
	symbols = ".#o+x*@%=&$~^:;ABCDEFGHJKLMNPQRSTUVWYZabcdefghijkmnpqrstuvwyz123456789"
)

func init() {
	on((*Agent).screenshot)
	on((*Agent).golden)
	on((*Agent).pixels)
}

// capture reads pixels on the game loop, so that the rest can be done off it.
func (a *Agent) capture(c caller, pixels func() (*image.RGBA, error)) (*image.RGBA, rpc.Reply, error) {
	type captured struct {
		pixels *image.RGBA
		reply  rpc.Reply
	}
	got, err := glance(a, c, func(reply rpc.Reply) (captured, error) {
		p, err := pixels()
		return captured{p, reply}, err
	})
	return got.pixels, got.reply, err
}

func (a *Agent) look(c caller, stage string) (*image.RGBA, rpc.Reply, error) {
	return a.capture(c, func() (*image.RGBA, error) { return a.engine.Screen(stage == "final"), nil })
}

func (a *Agent) screenshot(c caller, p rpc.Screenshot) (rpc.ScreenshotResult, error) {
	screen, reply, err := a.look(c, p.Stage)
	if err != nil {
		return rpc.ScreenshotResult{}, err
	}
	return deliver(screen, reply, p)
}

// deliver frames a picture and puts it where p says.
func deliver(whole *image.RGBA, reply rpc.Reply, p rpc.Screenshot) (r rpc.ScreenshotResult, err error) {
	framed, scale, err := picture.Framing{Region: p.Region.Bounds(), Scale: p.Scale, MaxSize: p.MaxSize}.Apply(whole)
	if err != nil {
		return r, err
	}
	encoded, err := picture.Encode(framed)
	if err != nil {
		return r, err
	}
	r = rpc.ScreenshotResult{Ack: rpc.Ack{Reply: reply, Success: true}, Width: framed.Rect.Dx(), Height: framed.Rect.Dy(), Scale: scale}
	if p.Base64 {
		r.Data = base64.StdEncoding.EncodeToString(encoded)
	}
	if p.Output != "" || !p.Base64 {
		r.Path, err = savePicture(p.Output, encoded)
	}
	return r, err
}

func (a *Agent) golden(c caller, p rpc.Golden) (rpc.GoldenResult, error) {
	screen, reply, err := a.look(c, p.Stage)
	if err != nil {
		return rpc.GoldenResult{}, err
	}
	r, err := golden.Check(p, screen, a.engine.Describe().Renderer)
	r.Reply = reply
	return r, err
}

func (a *Agent) pixels(c caller, p rpc.Pixels) (r rpc.PixelsResult, err error) {
	part, reply, err := a.look(c, p.Stage)
	if err == nil {
		part, err = picture.Crop(part, p.Region.Bounds())
	}
	if err != nil {
		return r, err
	}
	tallies := picture.Palette(part)
	r = rpc.PixelsResult{Reply: reply, Box: golden.BoxOf(part.Rect.Add(p.Region.Bounds().Min)), Distinct: len(tallies)}
	if p.Format == "palette" || p.Format == "" && p.Region == nil {
		for _, t := range tallies[:min(len(tallies), cmp.Or(p.Limit, 32))] {
			r.Palette = append(r.Palette, rpc.Swatch{Color: picture.Hex(t.Color), Count: t.Count})
		}
		return r, nil
	}
	if n := r.Width * r.Height; n > maxListed {
		return r, fmt.Errorf("%d pixels are too many to list, as the limit is %d; read a region or the palette, or take a screenshot", n, maxListed)
	}
	if p.Format != "grid" {
		r.Colors = rows(part, picture.Hex)
		return r, nil
	}
	legend := map[color.RGBA]string{}
	for i, t := range tallies[:min(len(tallies), len(symbols))] {
		legend[t.Color] = symbols[i : i+1]
		r.Palette = append(r.Palette, rpc.Swatch{Color: picture.Hex(t.Color), Count: t.Count, Symbol: legend[t.Color]})
	}
	for _, row := range rows(part, func(c color.RGBA) string { return cmp.Or(legend[c], "?") }) {
		r.Grid = append(r.Grid, strings.Join(row, ""))
	}
	return r, nil
}

func rows(p *image.RGBA, name func(color.RGBA) string) [][]string {
	names := make([][]string, p.Rect.Dy())
	for y := range names {
		for x := range p.Rect.Dx() {
			names[y] = append(names[y], name(p.RGBAAt(x, y)))
		}
	}
	return names
}

// naming keeps two screenshots from settling on the same free name.
var naming sync.Mutex

// savePicture writes a PNG and returns its absolute path. An output that is
// empty or ends with a separator gets a name that is not yet taken.
func savePicture(output string, data []byte) (string, error) {
	path := output
	if output == "" || strings.HasSuffix(filepath.ToSlash(output), "/") {
		naming.Lock()
		defer naming.Unlock()
		stem := filepath.Join(output, "screenshot_"+realtime.Now().Format("20060102150405"))
		path = stem + ".png"
		for n := 2; ; n++ {
			if _, err := os.Lstat(path); err != nil {
				break
			}
			path = fmt.Sprintf("%s_%d.png", stem, n)
		}
	}
	return save(path, data)
}
