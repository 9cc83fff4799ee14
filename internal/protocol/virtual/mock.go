package virtual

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
