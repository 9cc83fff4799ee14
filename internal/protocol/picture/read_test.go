package picture

import (
	"errors"
	"image"
	"image/color"
	"testing"
)

// engineImage is read as an *ebiten.Image is.
type engineImage struct {
	*image.RGBA
	driverFails bool
}

func (i engineImage) ReadPixels(pixels []byte) {
	if !i.driverFails {
		copy(pixels, i.Pix)
	}
}

func TestReadTellsAFailedReadFromAnyColour(t *testing.T) {
	for red := range uint8(4) {
		src := image.NewRGBA(image.Rect(0, 0, 2, 2))
		want := color.RGBA{R: red}
		src.SetRGBA(0, 0, want)
		if got, err := Read(engineImage{RGBA: src}); err != nil || got.RGBAAt(0, 0) != want {
			t.Errorf("an image that starts with %v was read as %v, %v", want, got, err)
		}
		if _, err := Read(engineImage{RGBA: src, driverFails: true}); !errors.Is(err, ErrUnread) {
			t.Errorf("a failed read of it gave %v", err)
		}
	}
}
