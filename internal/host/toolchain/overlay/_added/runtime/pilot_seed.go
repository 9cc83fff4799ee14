// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package runtime

import (
	"internal/runtime/atomic"
	"internal/runtime/maps"
	_ "unsafe" // For linkname.
)

// PilotSettings is what the game's owner has asked to have under control. All
// of it is off for a program that was started by hand.
type PilotSettings struct {
	Seed   uint64
	Random bool
	Crypto bool
	Clock  bool
	Paced  bool // The game starts in real time.
}

var pilotSettings PilotSettings

// Pilot returns the settings, which never change.
func Pilot() PilotSettings { return pilotSettings }

// pilotAgent is defined as 1 by an agent that moves the clock. With an older
// agent, or none, the clock would stand still for ever.
//
//go:linkname pilotAgent
var pilotAgent uint8

// pilotConfigure runs on the main goroutine's thread, before any package
// initialises. The variable is a letter for each setting, a colon and the seed.
func pilotConfigure() {
	s, inSeed := &pilotSettings, false
	for _, c := range gogetenv("EBIPILOT_SEEDED") {
		switch {
		case inSeed:
			s.Seed = 10*s.Seed + uint64(c-'0')
		case c == 'r':
			s.Random = true
		case c == 'x':
			s.Crypto = true
		case c == 'c':
			s.Clock = pilotAgent != 0
		case c == 'p':
			s.Paced = true
		case c == ':':
			inSeed = true
		}
	}
	pilotOn = s.Random || s.Clock
	root := pilotStream{state: pilotMix(s.Seed)}
	pilotLead.streams.seed(root.next())
	pilotTimerStreams.seed(root.next())
	pilotStray.Store(root.next())
	if s.Random {
		maps.PilotSeed = uintptr(root.next()) | 1
	}
}

var pilotOn bool

// pilotStream is the SplitMix64 generator.
type pilotStream struct{ state uint64 }

const pilotGamma = 0x9e3779b97f4a7c15

func (s *pilotStream) next() uint64 {
	s.state += pilotGamma
	return pilotMix(s.state)
}

func pilotMix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// pilotStreams is one goroutine's randomness. Each has its own, so that how
// goroutines interleave does not decide who gets which number, and each use has
// its own, so that one more range over a map moves no dice roll.
type pilotStreams struct {
	key                             uint64
	random, crypto, order, children pilotStream
}

func (s *pilotStreams) seed(key uint64) {
	from := pilotStream{key}
	*s = pilotStreams{key, pilotStream{from.next()}, pilotStream{from.next()}, pilotStream{from.next()}, pilotStream{from.next()}}
}

// pilotStray serves the game's code on goroutines that are not the game's, such
// as the one that reads a sound source.
var pilotStray atomic.Uint64

// pilotRand stands in for rand in math/rand, math/rand/v2 and hash/maphash.
//
//go:linkname pilotRand
func pilotRand() uint64 { //nolint:unused // It is reached by linkname.
	if !pilotSettings.Random {
		return rand()
	}
	if s := pilotStreamsOf(getg()); s != nil {
		return s.random.next()
	}
	return pilotMix(pilotStray.Add(pilotGamma - 1<<64))
}

// PilotCrypto returns the next number for a seeded crypto/rand. ok is false off
// the game's goroutines, where the real one is to be used.
func PilotCrypto() (n uint64, ok bool) {
	if s := pilotStreamsOf(getg()); s != nil {
		return s.crypto.next(), true
	}
	return 0, false
}

// pilotOrder returns a number by which to order a range over a map or a select
// at pc, or 0 if that is not the game's own code. What the engine and the
// standard library do depends on caches, and so on who has looked at the game:
// it must not move the stream.
func pilotOrder(pc uintptr) uint64 {
	if s := pilotStreamsOf(getg()); pilotSettings.Random && s != nil && pilotOwnerOf(pc) == pilotGames {
		return s.order.next() | 1
	}
	return 0
}

// pilotMapRand stands in for rand in maps, and in the trie behind sync.Map.
//
//go:linkname pilotMapRand
func pilotMapRand() uint64 {
	if !pilotSettings.Random {
		return rand()
	}
	return pilotMix(uint64(maps.PilotSeed) ^ getg().pilot.order)
}

func pilotSelect(pc uintptr, n uint32) uint32 {
	if pilotOn {
		if order := pilotOrder(pc); order != 0 {
			return uint32(order >> 32 * uint64(n) >> 32)
		}
	}
	return cheaprandn(n)
}

// The hash functions get their keys before the environment can be read, so the
// keys are constants. Without a seed, each map still has a random one of its own.
var (
	pilotKeys     pilotStream
	pilotKeysMade bool
)
