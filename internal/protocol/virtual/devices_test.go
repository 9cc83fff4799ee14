package virtual

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
)

func key(t *testing.T, name string) keys.Key {
	t.Helper()
	k, err := keys.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return k
}

// run merges ticks of idle real devices, and returns what key 0 did in each.
func run(d *Devices, ticks int) (seen []Switch) {
	for range ticks {
		var s Snapshot
		d.Merge(&s, inputmode.InjectionFallback)
		seen = append(seen, s.Keys[0])
	}
	return seen
}

func TestTiming(t *testing.T) {
	a := Key(0)
	for name, c := range map[string]struct {
		play func(d *Devices)
		want []Switch
	}{
		"a hold":                     {func(d *Devices) { d.Hold(a, 2) }, []Switch{Down | Pressed, Down, Released, 0}},
		"a tap within one tick":      {func(d *Devices) { d.Press(a); d.Release(a) }, []Switch{Pressed | Released, 0}},
		"a release of a free key":    {func(d *Devices) { d.Release(a) }, []Switch{0}},
		"a press during a hold":      {func(d *Devices) { d.Hold(a, 2); run(d, 1); d.Press(a) }, []Switch{Down, Released}},
		"a hold of a pressed key":    {func(d *Devices) { d.Press(a); run(d, 1); d.Hold(a, 1) }, []Switch{Down, Released}},
		"a hold straight after one":  {func(d *Devices) { d.Hold(a, 1); run(d, 1); d.Hold(a, 1) }, []Switch{Down | Pressed | Released, Released}},
		"a press after a cut hold":   {func(d *Devices) { d.Hold(a, 2); d.Release(a); run(d, 1); d.Press(a) }, []Switch{Down | Pressed, Down, Down}},
		"a press undone by the mode": {func(d *Devices) { d.Press(a); d.Merge(&Snapshot{}, inputmode.Passthrough) }, []Switch{0}},
	} {
		var d Devices
		c.play(&d)
		if got := run(&d, len(c.want)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %03b, want %03b", name, got, c.want)
		}
	}
}

func TestTyping(t *testing.T) {
	var d Devices
	for _, name := range []string{"A", "+Shift", "B", "2", "-Shift", "CapsLock", "C", "3", "+Shift", "D", "-Shift", "+Ctrl", "E", "-Ctrl", "Enter", "Numpad4", "NumLock", "Numpad5"} {
		switch name[0] {
		case '+':
			d.Press(Key(key(t, name[1:])))
		case '-':
			d.Release(Key(key(t, name[1:])))
		default:
			d.Press(Key(key(t, name)))
		}
	}
	s := Snapshot{Chars: []rune("real:"), NumLock: true}
	if d.Merge(&s, inputmode.InjectionFallback); string(s.Chars) != "real:aB@C3d4" || !s.CapsLock || s.NumLock {
		t.Errorf("typed %q with CapsLock %t and NumLock %t", string(s.Chars), s.CapsLock, s.NumLock)
	}
}

// Whatever both sides do, and in whichever modes, the game sees a switch that
// a real one could be: it is down when it should be, and changes only by edges.
func TestMergedSwitchIsAlwaysCoherent(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var d Devices
	var realDown, virtualDown, shownDown bool
	mode := inputmode.InjectionFallback
	for tick := range 20_000 {
		if random.IntN(20) == 0 {
			mode = inputmode.Mode(random.IntN(3))
		}
		var s Snapshot
		for range random.IntN(5) / 2 {
			realDown = !realDown
			s.Buttons[1] |= map[bool]Switch{true: Pressed, false: Released}[realDown]
		}
		if realDown {
			s.Buttons[1] |= Down
		}
		for range random.IntN(5) / 2 {
			if virtualDown = random.IntN(2) == 0; virtualDown {
				d.Press(Button(1))
			} else {
				d.Release(Button(1))
			}
		}
		virtualDown = virtualDown && mode != inputmode.Passthrough

		d.Merge(&s, mode)
		got := s.Buttons[1]
		down, pressed, released := got&Down != 0, got&Pressed != 0, got&Released != 0
		if down != (virtualDown || realDown && mode != inputmode.InjectionOnly) {
			t.Fatalf("tick %d in %v: down is %t with real %t and virtual %t", tick, mode, down, realDown, virtualDown)
		}
		if down && !shownDown && !pressed || !down && shownDown && !released || down == shownDown && pressed != released {
			t.Fatalf("tick %d in %v: got %03b after down was %t", tick, mode, got, shownDown)
		}
		shownDown = down
	}
}
