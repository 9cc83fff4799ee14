package e2e

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/history/diff"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

var (
	red   = color.RGBA{R: 255, A: 255}
	green = color.RGBA{G: 255, A: 255}
	black = color.RGBA{A: 255}
)

// screenshot returns the game's picture at a stage: "screen", "final", or "" for the default.
func screenshot(t *testing.T, c *rpc.Client, stage string) image.Image {
	t.Helper()
	encoded := call(t, c, rpc.Screenshot{Base64: true, Stage: stage}).Data
	data := must(base64.StdEncoding.DecodeString(encoded))(t)
	return must(png.Decode(bytes.NewReader(data)))(t)
}

func pixelAt(picture image.Image, x, y int) color.RGBA {
	return color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)
}

func wantSize(t *testing.T, picture image.Image, width, height int) {
	t.Helper()
	if got := picture.Bounds().Size(); got != image.Pt(width, height) {
		t.Errorf("the picture is %dx%d, want %dx%d", got.X, got.Y, width, height)
	}
}

func wantPixel(t *testing.T, picture image.Image, x, y int, want color.RGBA) {
	t.Helper()
	if got := pixelAt(picture, x, y); got != want {
		t.Errorf("the pixel at %d,%d is %v, want %v", x, y, got, want)
	}
}

// outcome is all of a game's state, and its picture.
type outcome struct {
	state   []byte
	picture string
}

func outcomeOf(t *testing.T, c *rpc.Client) outcome {
	t.Helper()
	return outcome{
		state:   call(t, c, catalog.Mark{State: true}).State,
		picture: call(t, c, rpc.Screenshot{Base64: true}).Data,
	}
}

func (o outcome) wantSame(t *testing.T, what string, other outcome) {
	t.Helper()
	if changes := new(diff.Comparison).States(o.state, other.state); changes != nil {
		t.Errorf("%s: the state differs in %v", what, changes)
	}
	if o.picture != other.picture {
		t.Errorf("%s: the picture differs", what)
	}
}
