package state

import "math/rand"

// seeded returns the older kind of generator, which testing/quick needs.
func seeded(seed int64) *rand.Rand { return rand.New(rand.NewSource(seed)) }
