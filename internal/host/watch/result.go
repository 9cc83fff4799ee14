package watch

import (
	"encoding/base64"
	"fmt"
	"image"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// SaveResult is what came of a save. It has either Reloaded or Error.
type SaveResult struct {
	// Files are those that have changed since the last reload that succeeded.
	Files    []string        `json:"files"`
	Reloaded *rpc.Relaunched `json:"reloaded,omitempty"`
	// Picture is nil unless both the old game and the new one could show that tick.
	Picture *PictureChange `json:"picture,omitempty"`
	// Error is of the kind build if the old game goes on.
	Error *rpc.Error `json:"error,omitempty"`
}

// PictureChange is how a tick's picture differs after a reload.
type PictureChange struct {
	Pixels int `json:"pixels"`
	// Box holds the pixels that differ.
	Box rpc.Box `json:"box"`
	// Inexact is set if the picture builds on earlier frames, not all of which were rendered.
	Inexact bool `json:"inexact,omitempty"`
	// Before and After are PNGs in base64.
	Before string `json:"-"`
	After  string `json:"-"`
}

// comparePictures returns nil unless the screenshots are of one tick.
func comparePictures(before, after rpc.ScreenshotResult) *PictureChange {
	was := decodePicture(before.Data)
	now := decodePicture(after.Data)
	if was == nil || now == nil || before.Tick != after.Tick {
		return nil
	}
	difference := picture.Comparison{}.Compare(was, now)
	return &PictureChange{
		Pixels:  difference.Pixels,
		Box:     golden.BoxOf(difference.Box),
		Inexact: before.SkippedFrames > 0 || after.SkippedFrames > 0,
		Before:  before.Data,
		After:   after.Data,
	}
}

// decodePicture returns nil if there is no picture.
func decodePicture(text string) *image.RGBA {
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return nil
	}
	decoded, _ := picture.Decode(data)
	return decoded
}

func (p PictureChange) String() string {
	text := "the picture is the same"
	if p.Pixels > 0 {
		text = fmt.Sprintf("the picture differs in %s, within %dx%d at (%d, %d)",
			words.Count(p.Pixels, "pixel"), p.Box.Width, p.Box.Height, p.Box.X, p.Box.Y)
	}
	if p.Inexact {
		text += "; it builds on earlier frames, and only the latest were rendered"
	}
	return text
}

// String describes a reload that has succeeded.
func (r SaveResult) String() string {
	if r.Reloaded == nil {
		return ""
	}
	verb := rpc.Reload{}
	text, _ := catalog.Of(verb).Text(verb, words.JSONOrNil(r.Reloaded)) // The result is of the verb's own type.
	if !r.Reloaded.Checked {
		text += "; nothing is compared, as the old game could not run"
	}
	if r.Picture != nil {
		text += "\n" + r.Picture.String()
	}
	return text
}
