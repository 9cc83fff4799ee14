package trace

import (
	"bytes"
	"math"
	"reflect"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
)

func TestRepliesCrossALinkUnchanged(t *testing.T) {
	full := Digest{
		Tick:     2,
		Commands: math.MaxUint64,
		Drawn:    true,
		State:    statetree.Hash{Game: math.MaxUint64 - 1, Library: 4, Coverage: 5},
		Hashed:   true,
		Random:   6,
		Takes:    7,
		Sound:    8,
	}
	ticks := Digests{{Tick: 1, Drawn: true}, full, {Tick: 3, Hashed: true}}
	sent := []Reply{
		{State: []byte("two\nlines"), Took: 9},
		{Report: Report{Stop: AfterStep, Ticks: ticks, Between: &full, Playing: 7, Hashing: 8}},
	}
	link := NewLink(&bytes.Buffer{})
	for _, reply := range sent {
		check(t, link.SendReply(reply))
	}
	for _, want := range sent {
		got, err := link.ReceiveReply()
		check(t, err)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestDigestsThatAreCutShortAreRefused(t *testing.T) {
	var list Digests
	if err := list.UnmarshalText([]byte("AAAA")); err == nil {
		t.Errorf("three bytes gave %v", list)
	}
}
