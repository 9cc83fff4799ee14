package rpc

import (
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Text reads the text that the engine's text packages, DebugPrint, etxt and the fonts of the
// launch options drew in the last frame. It may list text that a later draw has covered.
type Text struct {
	returns[TextResult]
	Find   string `json:"find" arg:"rest" help:"only the lines that are this, or if none is, that contain it"`
	Region *Rect  `json:"region" help:"only those that reach into this part, as X,Y,WIDTH,HEIGHT"`
}

// TextResult has the lines of text in the last frame drawn, in reading order.
type TextResult struct {
	Reply
	Texts []Label `json:"texts"`
	// Warning is set if the image of a font in the launch options has not been found.
	Warning string `json:"warning,omitempty"`
}

// Label is a line of text, with the box of its glyphs on the screen.
type Label struct {
	Text string `json:"text"`
	Box
}

// String returns the text in quotes, and its box.
func (l Label) String() string { return fmt.Sprintf("%q %v", l.Text, l.Box) }

// Scene lists the draws of the last frame: those onto the screen, and those onto images that
// were then drawn there.
type Scene struct {
	returns[SceneResult]
	Source string `json:"source" arg:"word" help:"only the draws of images whose name contains this"`
	Region *Rect  `json:"region" help:"only those that touch this part, as X,Y,WIDTH,HEIGHT"`
	Limit  int    `json:"limit" min:"0" help:"how many to show; 0 means 100"`
	Offset int    `json:"offset" min:"0" help:"how many to skip, for paging"`
}

// SceneResult has draws in the order that they were made.
type SceneResult struct {
	Reply
	Draws []Draw `json:"draws"`
	// Total is how many draws match, including those that Limit and Offset leave out.
	Total int `json:"total"`
	// Lost is how many draws at the end of the frame were not kept, because there were too many.
	Lost int `json:"lost,omitempty"`
}

// Draw is one draw, and the box that it covers on its target. An image is named by a state path
// that leads to it, or else by the file that it was decoded from, or else by a number and its size.
type Draw struct {
	// Kind is "image", "triangles", "shader", "text", "fill" or "pixels".
	Kind string `json:"kind"`
	Box
	// Source is the image that was drawn. A sub-image that has no path is named as its whole image.
	Source string `json:"source,omitempty"`
	// File is the file that the source was decoded from, if that is known.
	File string `json:"file,omitempty"`
	// Extra has the other images that a shader read.
	Extra []string `json:"extra,omitempty"`
	// Region is the part of the source that was read.
	Region *Box   `json:"region,omitempty"`
	Text   string `json:"text,omitempty"`
	// Target is the image that was drawn on, unless that is the screen.
	Target string `json:"target,omitempty"`
	// Screen is the part of the screen that shows the draw. It is nil if none does.
	Screen *Box `json:"screen,omitempty"`
}

// Image saves one of the game's images, found by its state path, as a PNG.
type Image struct {
	returns[ScreenshotResult]
	Path    string  `json:"path" arg:"word" required:"true" help:"the state path of an *ebiten.Image or another image.Image, such as main.tilesImage"`
	Output  string  `json:"output" short:"o" arg:"word" help:"the PNG file to write; without this or base64, screenshot_YYYYMMDDhhmmss.png"`
	Name    string  `json:"name" help:"the state exporter to start from"`
	Base64  bool    `json:"base64" help:"return the PNG as base64"`
	Region  *Rect   `json:"region" help:"only this part, as X,Y,WIDTH,HEIGHT"`
	Scale   float64 `json:"scale" help:"multiply the size by this, by nearest neighbour"`
	MaxSize int     `json:"max_size" min:"0" help:"shrink it until no side is longer than this"`
}

func init() {
	catalog.Declare(catalog.Spec[Text, TextResult]{
		Doc: catalog.Doc{
			Name:    "text",
			Group:   catalog.GroupPictures,
			Summary: "List the text on the screen, with its boxes",
			Help: "It has each line that text/v2, text, DebugPrint or etxt drew, also by way of other images. It needs\n" +
				"a sprite-sheet font declared, and may list text that a later draw covers.",
			Example: "ebipilot text\n" +
				"ebipilot text Score --json",
		},
		Traits: catalog.Traits{ReadOnly: true, Tool: true},
		Text:   labelsText,
	})
	catalog.Declare(catalog.Spec[Scene, SceneResult]{
		Doc: catalog.Doc{
			Name:    "scene",
			Group:   catalog.GroupPictures,
			Summary: "List the last frame's draws",
			Help: "These are the draws onto the screen, and those onto images that were then drawn there. An image\n" +
				"is named by its state path or its file, either of which mouse --sprite and sprite() take.",
			Example: "ebipilot scene\n" +
				"ebipilot scene --source gopher\n" +
				"ebipilot scene --region 100,80",
		},
		Traits: catalog.Traits{ReadOnly: true, Tool: true},
		Text:   sceneText,
	})
	catalog.Declare(catalog.Spec[Image, ScreenshotResult]{
		Doc: catalog.Doc{
			Name:    "image",
			Group:   catalog.GroupPictures,
			Summary: "Save one of the game's images as a PNG",
			Example: "ebipilot image main.tilesImage tiles.png --scale 4",
		},
		Traits:  catalog.Traits{ReadOnly: true, Unpatched: true},
		Check:   checkImage,
		Prepare: func(p *Image) error { return preparePicture(&p.Output, p.Base64) },
		Text: func(p Image, r ScreenshotResult) string {
			return pictureText("image", p.Scale != 0 || p.MaxSize != 0, r)
		},
	})
}

func labelsText(_ Text, r TextResult) string {
	lines := []string{"OK: " + words.Count(len(r.Texts), "line")}
	for _, l := range r.Texts {
		lines = append(lines, l.String())
	}
	return withWarning(strings.Join(lines, "\n"), Ack{Warning: r.Warning})
}

func sceneText(p Scene, r SceneResult) string {
	lines := []string{"OK: " + words.Count(r.Total, "draw")}
	for _, d := range r.Draws {
		lines = append(lines, drawText(d))
	}
	if next := p.Offset + len(r.Draws); next < r.Total {
		lines = append(lines, fmt.Sprintf("… %d more; --offset %d has the next", r.Total-next, next))
	}
	if r.Lost > 0 {
		lines = append(lines, fmt.Sprintf("(the frame's last %d draws were not kept)", r.Lost))
	}
	return strings.Join(lines, "\n")
}

func drawText(d Draw) string {
	line := d.Kind
	switch {
	case d.Text != "":
		line += fmt.Sprintf(" %q", d.Text)
	case d.File != "" && d.File != d.Source:
		line += fmt.Sprintf(" %s (%s) [%v]", d.Source, d.File, d.Region)
	case d.Region != nil:
		line += fmt.Sprintf(" %s [%v]", d.Source, d.Region)
	}
	if len(d.Extra) > 0 {
		line += " with " + strings.Join(d.Extra, ", ")
	}
	line += " -> " + d.String()
	if d.Target == "" {
		return line
	}
	line += " on " + d.Target
	if d.Screen != nil {
		line += " -> " + d.Screen.String()
	}
	return line
}

func checkImage(p *Image) error {
	if err := checkRootedPath(p.Name, p.Path); err != nil {
		return err
	}
	return checkScale(p.Scale)
}
