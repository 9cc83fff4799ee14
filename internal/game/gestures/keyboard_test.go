package gestures

import (
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

func TestTypingPressesTheKeysOfTheLayout(t *testing.T) {
	f := newFixture(t)
	f.player.Devices().SetView(virtual.View{Layout: "azerty"})
	f.start(f.build(`"type": {"text": "a1@ê世"}`))
	f.wantLastTicks("Q+'a' - Digit1+ShiftLeft+'1' - AltRight+Digit0+'@' - BracketLeft - E+'ê' - '世' -")
}

func TestKeysTypeInTheLayout(t *testing.T) {
	f := newFixture(t)
	f.player.Devices().SetView(virtual.View{Layout: "qwertz"})
	for _, press := range []struct{ key, want string }{
		{"Y", "Y+'z' -"},
		{"AltRight+Q", "Q+AltRight+'@' -"},
		{"Alt+Q", "Q+AltLeft -"},
		{"Equal", "Equal -"},
		{"E", "E+'é' -"},
	} {
		f.start(f.build(`"input": {"key": "` + press.key + `", "duration_ticks": 1}`))
		f.wantLastTicks(press.want)
	}
}

func TestACharacterTakesThePlaceOfAnEarlierComposition(t *testing.T) {
	const (
		compose = `"type": {"text": "に", "compose": true}`
		commit  = `"type": {"text": "日", "at_once": true}`
	)
	for _, c := range []struct {
		first, second string
		composes      bool
	}{
		{first: compose, second: commit},
		{first: commit, second: compose, composes: true},
		{first: compose, second: `"input": {"key": "A", "silent": true}`, composes: true},
	} {
		f := newFixture(t)
		f.start(f.build(c.first))
		f.start(f.build(c.second))
		var s virtual.Snapshot
		f.player.Input(&s, f.mode)
		if (s.Composition != nil) != c.composes {
			t.Errorf("after %s and %s, the composition is %v", c.first, c.second, s.Composition)
		}
		f.player.Input(&s, f.mode)
		if s.Composition != nil {
			t.Errorf("after %s and %s, the composition is reported twice", c.first, c.second)
		}
	}
}
