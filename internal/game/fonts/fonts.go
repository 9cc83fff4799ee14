// Package fonts finds the images of the sprite-sheet fonts that a game was launched with.
package fonts

import (
	"errors"
	"fmt"
	"image"

	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/rpc"
)

// SourceFunc returns the part of a layer that a value is, if it is one of the engine's images.
type SourceFunc func(value any) (scene.Source, bool)

// fontInState is a font whose image is at a path of the game's state.
type fontInState struct {
	font *scene.Font
	path state.Path
}

// Declare sets these before the game's code runs.
var (
	inState  []fontInState
	sourceOf SourceFunc
)

// Declare starts to look for the fonts of a launch. It is called once, before any image is made.
func Declare(config handoff.Config, source SourceFunc) {
	sourceOf = source
	for _, declared := range config.Fonts {
		cell, err := rpc.ParseSize(declared.Cell)
		if err != nil {
			continue // An owner launches no game with such a font.
		}
		font := scene.DeclareFont(declared.Image, declared.Letters, image.Pt(cell.Width, cell.Height))
		if pixels, isFile := config.FontFiles[declared.Image]; isFile {
			font.Await(image.Pt(pixels.Width, pixels.Height), pixels.Checksum)
			continue
		}
		path, err := state.ParsePath(declared.Image)
		if err != nil {
			font.Miss(err)
			continue
		}
		inState = append(inState, fontInState{font: font, path: path})
	}
}

// InState reports whether any font is to be found by Locate.
func InState() bool { return len(inState) > 0 }

// Locate looks up the images that are named by a path. A game may load or replace one at any
// time, so the loop calls this before each Update and Draw.
func Locate(root any) {
	for _, each := range inState {
		if err := each.locate(root); err != nil {
			each.font.Miss(err)
		}
	}
}

func (f fontInState) locate(root any) error {
	value, err := f.path.Query(root)
	if err != nil {
		return err
	}
	if source, ok := sourceOf(value); ok {
		return f.font.Place(source)
	}
	if _, isEngineImage := value.(interface{ ReadPixels(pixels []byte) }); isEngineImage || value == nil {
		return errors.New("it is nil or disposed")
	}
	return fmt.Errorf("it is of type %T, not *ebiten.Image", value)
}
