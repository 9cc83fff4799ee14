package virtual

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
)

// keyA is the key that run watches.
const keyA Control = 0

// run merges ticks in which the real devices are idle, and returns what keyA did in each.
func run(d *Devices, ticks int) []Switch {
	var seen []Switch
	for range ticks {
		var s Snapshot
		d.Merge(&s, inputmode.InjectionFallback)
		seen = append(seen, s.Keys[keyA])
	}
	return seen
}

// timingTests each do something to keyA, and list what the game is to see in the ticks that follow.
var timingTests = map[string]struct {
	play func(d *Devices)
	want []Switch
}{
	"a hold": {
		play: func(d *Devices) { d.Hold(keyA, 2) },
		want: []Switch{Down | Pressed, Down, Released, 0},
	},
	"a tap within one tick": {
		play: func(d *Devices) {
			d.Press(keyA)
			d.Release(keyA)
		},
		want: []Switch{Pressed | Released, 0},
	},
	"a release of a free key": {
		play: func(d *Devices) { d.Release(keyA) },
		want: []Switch{0},
	},
	"a press during a hold": {
		play: func(d *Devices) {
			d.Hold(keyA, 2)
			run(d, 1)
			d.Press(keyA)
		},
		want: []Switch{Down, Released},
	},
	"a hold of a pressed key": {
		play: func(d *Devices) {
			d.Press(keyA)
			run(d, 1)
			d.Hold(keyA, 1)
		},
		want: []Switch{Down, Released},
	},
	"a hold straight after one": {
		play: func(d *Devices) {
			d.Hold(keyA, 1)
			run(d, 1)
			d.Hold(keyA, 1)
		},
		want: []Switch{Down | Pressed | Released, Released},
	},
	"a press after a cut hold": {
		play: func(d *Devices) {
			d.Hold(keyA, 2)
			d.Release(keyA)
			run(d, 1)
			d.Press(keyA)
		},
		want: []Switch{Down | Pressed, Down, Down},
	},
	"a press undone by the mode": {
		play: func(d *Devices) {
			d.Press(keyA)
			d.Merge(&Snapshot{}, inputmode.Passthrough)
		},
		want: []Switch{0},
	},
}

func TestTiming(t *testing.T) {
	for name, test := range timingTests {
		var d Devices
		test.play(&d)
		if got := run(&d, len(test.want)); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %03b, want %03b", name, got, test.want)
		}
	}
}

func TestTyping(t *testing.T) {
	// Each word presses a key, or releases it if the word starts with "-".
	const script = "A Shift B 2 -Shift CapsLock C 3 Shift D -Shift Ctrl E -Ctrl Enter Numpad4 NumLock Numpad5"
	var d Devices
	for _, word := range strings.Fields(script) {
		name, release := strings.CutPrefix(word, "-")
		k, err := keys.Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		if release {
			d.Release(Key(k))
		} else {
			d.Press(Key(k))
		}
	}
	s := Snapshot{Chars: []rune("real:"), NumLock: true}
	d.Merge(&s, inputmode.InjectionFallback)
	if string(s.Chars) != "real:aB@C3d4" || !s.CapsLock || s.NumLock {
		t.Errorf("typed %q with CapsLock %t and NumLock %t", string(s.Chars), s.CapsLock, s.NumLock)
	}
}

// flipped returns what a real switch reports for a tick in which it changes some number of times.
func flipped(down bool, times int) Switch {
	var state Switch
	for range times {
		down = !down
		if down {
			state |= Pressed
		} else {
			state |= Released
		}
	}
	if down {
		state |= Down
	}
	return state
}

// edgesFit reports whether a switch's edges explain how it got from wasDown to its level.
func edgesFit(state Switch, wasDown bool) bool {
	down := state&Down != 0
	pressed := state&Pressed != 0
	released := state&Released != 0
	switch {
	case down == wasDown:
		return pressed == released
	case down:
		return pressed
	}
	return released
}

// Whatever both sides do, and in whichever modes, the game sees a switch that
// a real one could be: it is down when it should be, and changes only by edges.
func TestMergedSwitchIsAlwaysCoherent(t *testing.T) {
	const button keys.Button = 1
	random := rand.New(rand.NewPCG(7, 8))
	var d Devices
	var realDown, virtualDown, wasDown bool
	mode := inputmode.InjectionFallback
	for tick := range 20_000 {
		if random.IntN(20) == 0 {
			mode = inputmode.Mode(random.IntN(3))
		}
		var s Snapshot
		s.Buttons[button] = flipped(realDown, random.IntN(5)/2)
		realDown = s.Buttons[button]&Down != 0
		for range random.IntN(5) / 2 {
			virtualDown = random.IntN(2) == 0
			if virtualDown {
				d.Press(Button(button))
			} else {
				d.Release(Button(button))
			}
		}
		if mode == inputmode.Passthrough {
			virtualDown = false
		}

		d.Merge(&s, mode)
		got := s.Buttons[button]
		down := got&Down != 0
		wantDown := virtualDown || (realDown && mode != inputmode.InjectionOnly)
		if down != wantDown {
			t.Fatalf("tick %d in %v: down is %t with real %t and virtual %t", tick, mode, down, realDown, virtualDown)
		}
		if !edgesFit(got, wasDown) {
			t.Fatalf("tick %d in %v: got %03b after down was %t", tick, mode, got, wasDown)
		}
		wasDown = down
	}
}
