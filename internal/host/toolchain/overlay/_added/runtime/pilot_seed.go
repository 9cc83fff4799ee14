// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package runtime

import (
	"internal/runtime/atomic"
	"internal/runtime/maps"
	_ "unsafe" // It is needed for linkname.
)

// Recordings and golden pictures depend on every number that this file gives, so neither the
// generator nor the order in which streams are seeded may change.

// pilotStream is the SplitMix64 generator.
type pilotStream struct {
	state uint64
}

// pilotGamma is what the generator adds to its state for each number.
const pilotGamma = 0x9e3779b97f4a7c15

func (s *pilotStream) next() uint64 {
	s.state += pilotGamma
	return pilotMix(s.state)
}

// pilotMix turns a state of the generator into its number.
func pilotMix(x uint64) uint64 {
	x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9
	x = (x ^ (x >> 27)) * 0x94d049bb133111eb
	return x ^ (x >> 31)
}

// pilotStreams is one goroutine's randomness. Each goroutine has its own, so that how goroutines
// interleave does not decide who gets which number. Each use has its own stream, so that one
// more range over a map changes no dice roll.
type pilotStreams struct {
	// key is what the streams were seeded with. It identifies the goroutine in every run.
	key uint64
	// random is for math/rand and hash/maphash.
	random pilotStream
	// crypto is for crypto/rand.
	crypto pilotStream
	// order is for ranges over maps and for select.
	order pilotStream
	// children gives the keys of the goroutines that this one starts.
	children pilotStream
	// reflected is for reflect.Select.
	reflected pilotStream
}

func (s *pilotStreams) seed(key uint64) {
	source := pilotStream{state: key}
	s.key = key
	s.random.state = source.next()
	s.crypto.state = source.next()
	s.order.state = source.next()
	s.children.state = source.next()
	s.reflected.state = source.next()
}

// pilotSharedState is the state of one stream for all the goroutines that are not the game's.
// The game's code may run on those too, as it does on the one that reads a sound source.
var pilotSharedState atomic.Uint64

// pilotSeedStreams derives all randomness from the seed in the settings.
func pilotSeedStreams() {
	root := pilotStream{state: pilotMix(pilotSettings.Seed)}
	pilotLeadStreams.seed(root.next())
	pilotTimerStreams.seed(root.next())
	pilotSharedState.Store(root.next())
	if pilotSettings.Random {
		// The low bit is set because 0 would mean that there is no seed.
		maps.PilotSeed = uintptr(root.next()) | 1
	}
}

// pilotRand stands in for rand in math/rand, math/rand/v2 and hash/maphash.
//
//go:linkname pilotRand
func pilotRand() uint64 {
	if !pilotSettings.Random {
		return rand()
	}
	if n, diverted := PilotTake(); diverted {
		return n
	}
	if streams := pilotStreamsOf(getg()); streams != nil {
		return streams.random.next()
	}
	// Add takes a signed number. This one has the same bits as pilotGamma.
	const signedGamma = pilotGamma - (1 << 64)
	return pilotMix(pilotSharedState.Add(signedGamma))
}

// Only other packages call pilotRand, by linkname, so without this line it would look unused.
var _ = pilotRand

// PilotDrawn returns how many numbers pilotRand has given the lead. It works that out from the
// stream's state, so that drawing a number need not count it.
func PilotDrawn() uint64 {
	// This times pilotGamma is 1, modulo 2⁶⁴.
	const inverseGamma = 0xf1de83e19937733d

	var fresh pilotStreams
	fresh.seed(pilotLeadStreams.key)
	return (pilotLeadStreams.random.state - fresh.random.state) * inverseGamma
}

// PilotCrypto returns the next number for a seeded crypto/rand. ok is false on a goroutine that
// is not the game's, where the real crypto/rand is to be used.
func PilotCrypto() (n uint64, ok bool) {
	streams := pilotStreamsOf(getg())
	if streams == nil {
		return 0, false
	}
	return streams.crypto.next(), true
}

// pilotOrder returns a number by which to order a range over a map or a select at pc, or 0 if
// that is not the game's own code. What the engine and the standard library do depends on
// caches, and so on who has looked at the game, so they must not move the stream.
func pilotOrder(pc uintptr) uint64 {
	if !pilotSettings.Random {
		return 0
	}
	streams := pilotStreamsOf(getg())
	if streams == nil || pilotOwnerOf(pc) != pilotOwnerGame {
		return 0
	}
	return streams.order.next() | 1
}

// pilotMapRand stands in for rand in maps, and in the trie behind sync.Map. With a seed, it
// gives a constant, except while the game's own code starts a range over a map.
//
//go:linkname pilotMapRand
func pilotMapRand() uint64 {
	if !pilotSettings.Random {
		return rand()
	}
	return pilotMix(uint64(maps.PilotSeed) ^ getg().pilot.order)
}

// pilotSelect stands in for cheaprandn as the select at pc shuffles its cases.
func pilotSelect(pc uintptr, n uint32) uint32 {
	if !pilotOn {
		return cheaprandn(n)
	}
	order := pilotOrder(pc)
	if gp := getg(); gp.pilot.reflecting {
		order = pilotStreamsOf(gp).reflected.next() | 1
	}
	if order == 0 {
		return cheaprandn(n)
	}
	// This scales the high half of order to the range from 0 to n-1.
	return uint32(((order >> 32) * uint64(n)) >> 32)
}

// pilotBeginReflectSelect is called as reflect.Select, called from pc, is about to shuffle its cases.
func pilotBeginReflectSelect(pc uintptr) {
	gp := getg()
	gp.pilot.reflecting = pilotSettings.Random && pilotStreamsOf(gp) != nil && PilotForGame(pc)
}

// The hash functions get their keys before the environment can be read, so the keys are the same
// in every run, with or without a seed. Without one, each map still has a random seed of its own.
var (
	// pilotHashKeys stands in for bootstrapRand until pilotHashKeysMade is set.
	pilotHashKeys     pilotStream
	pilotHashKeysMade bool
)

// pilotPortableHash reports whether maps are to have the same order as on any other processor with 64-bit
// pointers, and returns the key for that. A browser's build always has that order.
func pilotPortableHash() (key [4]uintptr, wanted bool) {
	var source pilotStream
	for i := range key {
		key[i] = uintptr(source.next())
	}
	return key, GOARCH == "wasm" || gogetenv("EBIPILOT_PORTABLE_HASH") != ""
}
