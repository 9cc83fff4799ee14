package determinism

// allocationControl is a part of the handle that the overlay of 0.3.0 lacks.
type allocationControl interface {
	Allocations() (n uint64, known bool)
}

var allocationCounter, _ = overlay.(allocationControl)

// Allocations returns how many allocations the game's own code has made between Enter and Leave, on the
// goroutine that called Enter. ok is false if that is not known.
func Allocations() (n uint64, ok bool) {
	if allocationCounter == nil {
		return 0, false
	}
	return allocationCounter.Allocations()
}
