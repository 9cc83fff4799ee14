package loop

import (
	"image"
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/renderqueue"
	"github.com/ebipilot/ebipilot/internal/game/scene"
)

// Engine is what the patches give the agent. Unless its comment says
// otherwise, a function is called only on the game loop's goroutine.
type Engine struct {
	// Root is the value that was given to RunGame.
	Root any
	// Termination is the error that makes RunGame return nil.
	Termination error

	// Tick runs one Layout, one Update and one Draw, and shows nothing.
	Tick func() error
	// Draw runs the Draw that the last tick skipped.
	Draw func() error
	// Present paints the last picture in the window without calling the game.
	Present func() error
	// InFrame calls f at a time when images can be read.
	InFrame func(f func()) error
	// Failure returns the error that the engine has kept to end the game with, or nil. A read of pixels
	// that fails shows only here: it, and every read after it, gives a blank picture.
	Failure func() error
	// Screen returns the last picture drawn: what Draw drew, or with final set
	// what DrawFinalScreen made of it. It is called in a frame.
	Screen func(final bool) *image.RGBA
	// CapturedScreen is what a game in library mode has in place of Screen.
	CapturedScreen func() (*image.RGBA, error)
	// Look is Screen with a say in how the work that has been put off is rendered. It costs
	// one more copy of the picture.
	Look func(final bool, look *renderqueue.Look) *image.RGBA
	// PictureHash returns a hash of the commands that the last picture depends on, and renders
	// nothing. It is kept only in a game that is in lockstep with others.
	PictureHash func() uint64
	// SourceOf returns the part of a Layer that an *ebiten.Image is, and zero for any other value.
	SourceOf func(value any) scene.Source
	// ReadSource returns the pixels of a region, which must lie within its Layer. It is called in a frame.
	ReadSource func(scene.Source) *image.RGBA
	// Resize leaves fullscreen and sets the window's size. It may also be called before
	// the first frame.
	Resize func(width, height int)

	// Window describes the window as the game would find it.
	Window func() WindowState
	// DrawCounts returns how many draws the engine has been given so far, and how
	// many calls to the GPU it has batched them into.
	DrawCounts func() (draws, calls int64)
	// RenderStats returns the figures of the game's rendering. Without a render queue, it has
	// only the time. Any goroutine may call it.
	RenderStats func() renderqueue.Stats

	// TPS returns the game's setting of ticks per second. Any goroutine may call it.
	TPS func() int
	// SetTPS changes that setting.
	SetTPS func(int)
	// Describe does not wait for the loop. Any goroutine may call it.
	Describe func() Description
	// Wake makes an engine that is waiting for window events run a frame. Any
	// goroutine may call it.
	Wake func()
}

// Description is how the engine is set up.
type Description struct {
	Renderer       string
	Screen, Window image.Point
}

// WindowState is what the game has set for its window, and whether it has focus.
type WindowState struct {
	Focused, HandlesClosing bool
	CursorMode              string
}

// Callback names one of the game's methods.
type Callback string

// The methods that the engine calls.
const (
	Layout Callback = "Layout"
	Update Callback = "Update"
	Draw   Callback = "Draw"
)

// IsSoftware reports whether an OpenGL renderer of this name runs on the CPU.
func IsSoftware(renderer string) bool {
	name := strings.ToLower(renderer)
	for _, software := range []string{"llvmpipe", "softpipe", "swiftshader"} {
		if strings.Contains(name, software) {
			return true
		}
	}
	return false
}
