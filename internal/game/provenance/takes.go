package provenance

import (
	"runtime"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/inquiry"
)

// maxTakeDepth is how many calls of a stack tell one taker from another, with the standard library's.
const maxTakeDepth = 24

// Takes follows which calls use the game's random streams, and gives some of them streams of their
// own. Package determinism says what a take is. It belongs to the goroutine that runs the game's code.
type Takes struct {
	// diverted has the start of the key of each taker that is to leave the game's streams alone.
	diverted []string
	// takers has each taker in the order of its first take, and byCallers has those that return addresses stand for.
	takers    []*taker
	byCallers map[[maxTakeDepth]uintptr]*taker
}

type taker struct {
	inquiry.Taker
	isDiverted bool
}

// number returns a diverted taker's latest number. It depends only on the count, so that the
// taker gets the same numbers in two builds.
func (t *taker) number() uint64 {
	// This is the SplitMix64 generator. One from math/rand would itself be a take.
	n := uint64(t.Count) * 0x9e3779b97f4a7c15
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}

// NewTakes returns a Takes that diverts the takers whose inquiry.Taker.Key starts with one of some.
func NewTakes(diverted []string) *Takes {
	return &Takes{diverted: diverted, byCallers: map[[maxTakeDepth]uintptr]*taker{}}
}

// Take is a determinism.TakeHook.
func (t *Takes) Take() (n uint64, diverted bool) {
	var callers [maxTakeDepth]uintptr
	depth := runtime.Callers(1, callers[:])
	if t.byCallers[callers] == nil {
		t.byCallers[callers] = t.takerAt(slices.Clone(callers[:depth]))
	}
	caller := t.byCallers[callers]
	caller.Count++
	if !caller.isDiverted {
		return 0, false
	}
	return caller.number(), true
}

// takerAt returns the taker for some return addresses. Those of one line may differ, and still share a taker.
func (t *Takes) takerAt(callers []uintptr) *taker {
	found := &taker{Taker: inquiry.Taker{CallSite: SiteOf(callers)}}
	key := found.Key()
	if i := slices.IndexFunc(t.takers, func(known *taker) bool { return known.Key() == key }); i >= 0 {
		return t.takers[i]
	}
	found.isDiverted = slices.ContainsFunc(t.diverted, func(start string) bool { return strings.HasPrefix(key, start) })
	t.takers = append(t.takers, found)
	return found
}

// Recount starts each taker's count again.
func (t *Takes) Recount() {
	for _, taker := range t.takers {
		taker.Count = 0
	}
}

// Takers returns those that have had a take since Recount.
func (t *Takes) Takers() []inquiry.Taker {
	var takers []inquiry.Taker
	for _, taker := range t.takers {
		if taker.Count > 0 {
			takers = append(takers, taker.Taker)
		}
	}
	return takers
}
