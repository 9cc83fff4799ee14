package determinism

// A take is one use of a random stream by main or the game's methods: a number from math/rand, also
// from a generator of the game's own, or the order of a range over a map.

// TakeHook is called on each take. If it diverts one, the game gets n, and the stream does not move.
type TakeHook = func() (n uint64, diverted bool)

// takeControl is a part of the handle that the overlay of 0.3.0 lacks.
type takeControl interface {
	Takes() uint64
	HookTakes(TakeHook)
}

// Takes returns how many takes there have been, or 0 if they are not counted. It is called between ticks.
func Takes() uint64 {
	if takes, ok := overlay.(takeControl); ok {
		return takes.Takes()
	}
	return 0
}

// HookTakes sets the hook. It is called before the game's own code runs.
func HookTakes(hook TakeHook) {
	if takes, ok := overlay.(takeControl); ok {
		takes.HookTakes(hook)
	}
}
