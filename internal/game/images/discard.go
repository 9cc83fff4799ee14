package images

import "sync/atomic"

// Discard says which of a game's draws are thrown away. Each level takes in those before it.
type Discard uint32

// The levels of Discard.
const (
	// Nothing keeps every draw.
	Nothing Discard = iota
	// Pixels throws a draw away once the engine has checked it and the scene has noted it.
	Pixels
	// Scene also keeps draws from the scene, and throws the usual ones away as soon as they are made.
	Scene
	// Everything also throws away text before it is laid out, and writes of pixels. That changes
	// the run, so it is only for measuring what a game costs without the engine.
	Everything
)

var discarding atomic.Uint32

// SetDiscard sets the level for the whole process.
func SetDiscard(level Discard) { discarding.Store(uint32(level)) }

// Discards reports whether the level is at least this one. Any goroutine may call it.
func Discards(level Discard) bool { return discarding.Load() >= uint32(level) }
