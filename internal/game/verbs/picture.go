package verbs

import (
	"encoding/base64"
	"fmt"
	"image"
	"reflect"

	"github.com/ebipilot/ebipilot/internal/game/renderqueue"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/hostfiles"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

func init() {
	on(screenshot)
	on(checkGolden)
	on(saveImage)
}

// capture is pixels that were read on the game loop, so that the rest can be done off it.
type capture struct {
	reply  rpc.Reply
	pixels *image.RGBA
	// stream is nil unless the pixels are the screen's and the game has a seed.
	stream *golden.Stream
	// skipped is how many frames a quick look has left out.
	skipped int
}

// captureScreen reads the last picture at the stage that a request names. With quick, it may
// leave out earlier frames.
func captureScreen(g *Game, r request, stage string, quick bool) (capture, error) {
	return readPicture(g, r, func() (capture, error) {
		look := &renderqueue.Look{Quick: quick, GivenUp: r.caller.Gone}
		pixels, err := lookAtScreen(g, stage == "final", look)
		if err != nil {
			return capture{}, err
		}
		if look.Unfinished {
			return capture{}, rpc.Errorf(rpc.KindInterrupted, "the caller hung up")
		}
		return capture{reply: g.reply(), pixels: pixels, stream: streamOf(g), skipped: look.Skipped}, nil
	})
}

// lookAtScreen returns the last picture. It heeds look only if many frames wait to be rendered, as
// that costs a copy of the picture. It belongs to the game loop.
func lookAtScreen(g *Game, final bool, look *renderqueue.Look) (*image.RGBA, error) {
	if g.Process.LibraryMode {
		return capturedScreen(g, final)
	}
	if g.Engine.RenderStats().WaitingFrames <= renderqueue.QuickFrames {
		return g.Engine.Screen(final), nil
	}
	return g.Engine.Look(final, look), nil
}

// streamOf returns how far the game has come in its random numbers, or nil. It belongs to the game loop.
func streamOf(g *Game) *golden.Stream {
	drawn, known := g.Process.Runtime.Drawn()
	if !known {
		return nil
	}
	return &golden.Stream{Seed: g.Process.Runtime.Current().Seed, Drawn: drawn}
}

func screenshot(g *Game, r request, p rpc.Screenshot) (rpc.ScreenshotResult, error) {
	screen, err := captureScreen(g, r, p.Stage, p.Quick)
	if err != nil {
		return rpc.ScreenshotResult{}, err
	}
	return screen.deliver(g.Process.Files, p)
}

// deliver frames the picture and puts it where p says.
func (c capture) deliver(files hostfiles.Files, p rpc.Screenshot) (rpc.ScreenshotResult, error) {
	framing := picture.Framing{Region: p.Region.Bounds(), Scale: p.Scale, MaxSize: p.MaxSize}
	framed, scale, err := framing.Apply(c.pixels)
	if err != nil {
		return rpc.ScreenshotResult{}, err
	}
	encoded, err := picture.Encode(framed)
	if err != nil {
		return rpc.ScreenshotResult{}, err
	}
	result := rpc.ScreenshotResult{
		Ack:           rpc.Ack{Reply: c.reply, Success: true},
		Width:         framed.Rect.Dx(),
		Height:        framed.Rect.Dy(),
		Scale:         scale,
		SkippedFrames: c.skipped,
	}
	if p.Base64 {
		result.Data = base64.StdEncoding.EncodeToString(encoded)
	}
	if p.Output != "" || !p.Base64 {
		result.Path, err = files.Save(hostfiles.Screenshot, p.Output, encoded)
	}
	return result, err
}

func checkGolden(g *Game, r request, p rpc.Golden) (rpc.GoldenResult, error) {
	if golden.KindOf(p) != disk.PictureGolden {
		return checkLines(g, r, p)
	}
	screen, err := captureScreen(g, r, p.Stage, false)
	if err != nil {
		return rpc.GoldenResult{}, err
	}
	origin := golden.Origin{Renderer: g.Engine.Describe().Renderer, Stream: screen.stream}
	result, err := g.Process.Files.CheckPicture(p, screen.pixels, origin)
	result.Reply = screen.reply
	if err == nil {
		noteGolden(g, r, p, screen.reply.Tick)
	}
	return result, withChanges(g, r, p, screen, err)
}

func saveImage(g *Game, r request, p rpc.Image) (rpc.ScreenshotResult, error) {
	whole, err := readPicture(g, r, func() (capture, error) {
		found, err := findImage(g, p)
		if err != nil {
			return capture{}, err
		}
		pixels, err := picture.Read(found)
		return capture{reply: g.reply(), pixels: pixels}, err
	})
	if err != nil {
		return rpc.ScreenshotResult{}, err
	}
	return whole.deliver(g.Process.Files, rpc.Screenshot{
		Output:  p.Output,
		Base64:  p.Base64,
		Region:  p.Region,
		Scale:   p.Scale,
		MaxSize: p.MaxSize,
	})
}

// findImage returns the image at a path of the game's state, if it is one that can be saved.
func findImage(g *Game, p rpc.Image) (image.Image, error) {
	value, err := parsePath(p.Path).In(p.Name).Query(g.Root)
	if err != nil {
		return nil, stateError(err)
	}
	if isNil(value) {
		return nil, fmt.Errorf("%s is nil", p.Path)
	}
	found, isImage := value.(image.Image)
	if !isImage {
		return nil, fmt.Errorf("%s is of type %T, not an image", p.Path, value)
	}
	bounds := found.Bounds()
	if bounds.Empty() || bounds.Dx()*bounds.Dy() > picture.MaxPixels {
		return nil, fmt.Errorf("%s is %dx%d, which cannot be saved", p.Path, bounds.Dx(), bounds.Dy())
	}
	return found, nil
}

func isNil(value any) bool {
	if value == nil {
		return true
	}
	v := reflect.ValueOf(value)
	return v.Kind() == reflect.Pointer && v.IsNil()
}
