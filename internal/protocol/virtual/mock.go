package virtual

import "image"

// MockEngine holds the engine's input and tick count for one of the testkit's mocks. The engine
// has room for one at a time, so only one goroutine at a time may use any MockEngine.
type MockEngine interface {
	// Enter makes the engine's functions report this mock's input and tick count.
	Enter()
	// Tick shows some input and calls update, as the engine's loop would. It
	// reports whether update asked for the game to end, which is no error.
	Tick(input *Snapshot, update func() error) (ended bool, err error)
}

// NewMockEngine returns a MockEngine at tick 0 with nothing pressed. It is nil unless the
// patched engine has set it, which it does while it initialises.
var NewMockEngine func() MockEngine

// MockScreen is the screen of one mock's game. Only the goroutine that may use a MockEngine may use it.
type MockScreen interface {
	// Window returns the size that the engine's window has been given.
	Window() image.Point
	// Layout calls the game's Layout, and makes the screen the size that it returns.
	Layout(window image.Point) (screen image.Point, err error)
	// Draw calls the game's Draw, as the engine's loop would. Layout must have succeeded.
	Draw() error
	// Pixels reads the screen.
	Pixels() (*image.RGBA, error)
	// Renderer names what has rendered it.
	Renderer() string
}

// NewMockScreen returns a MockScreen for an ebiten.Game. It is nil unless the patched engine has set it.
var NewMockScreen func(game any) (MockScreen, error)
