package virtual

// MockEngine is the engine's input and tick count for one mock. The engine has room
// for one at a time, so only one goroutine may be using any of them.
type MockEngine interface {
	// Enter makes the engine's functions report this one's.
	Enter()
	// Tick shows some input and calls update, as the engine's loop would. It
	// reports whether that asked for the game to end, which is no error.
	Tick(input *Snapshot, update func() error) (ended bool, err error)
}

// NewMockEngine returns an MockEngine at tick 0 with nothing pressed. It is nil unless the
// patched engine has set it, which it does while it initialises.
var NewMockEngine func() MockEngine
