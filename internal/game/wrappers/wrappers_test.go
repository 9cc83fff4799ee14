package wrappers

import (
	"math/rand"
	"testing"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

func control(t *testing.T, name string) virtual.Control {
	t.Helper()
	key, err := keys.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return virtual.Key(key)
}

func next(in *Input, devices *virtual.Devices) *Input {
	var s virtual.Snapshot
	devices.Merge(&s, inputmode.InjectionOnly)
	return in.Next(&s)
}

func TestOldNamesAndNumbersReachTheSameControls(t *testing.T) {
	numbering := NewNumbering([]string{"0", "KP0", "Up", "", "Unheard"}, []string{"0", "right", "middle"})
	var devices virtual.Devices
	devices.Press(control(t, "Numpad0"))
	devices.Press(control(t, "ArrowUp"))
	right, _ := keys.ParseButton("MouseButtonRight")
	devices.Press(virtual.Button(right))
	Show(next(numbering.AtRest(), &devices))
	defer Show(nil)

	for number, want := range []int{0, 1, 1} {
		if c, ok := Key(number); !ok || c.Duration != want {
			t.Errorf("key %d is %+v, %v", number, c, ok)
		}
	}
	for number, want := range []int{0, 1, 0} {
		if c, ok := Button(number); !ok || c.Duration != want {
			t.Errorf("button %d is %+v, %v", number, c, ok)
		}
	}
	for _, number := range []int{-1, 3, 4, 5} {
		if _, ok := Key(number); ok {
			t.Errorf("key %d is not left to the engine", number)
		}
	}
}

func TestAModifierIsDownWhileEitherSideIs(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	sides := []virtual.Control{control(t, "ShiftLeft"), control(t, "ShiftRight")}
	in := NewNumbering([]string{"Shift"}, nil).AtRest()
	var devices virtual.Devices
	var down [2]bool
	var want Control
	for tick := range 1000 {
		side := random.Intn(2)
		down[side] = random.Intn(2) == 0
		if down[side] {
			devices.Press(sides[side])
		} else {
			devices.Release(sides[side])
		}
		if down[0] || down[1] {
			want = Control{JustPressed: want.Duration == 0, Duration: want.Duration + 1}
		} else {
			want = Control{JustReleased: want.Duration > 0}
		}
		in = next(in, &devices)
		if in.keys[0] != want {
			t.Fatalf("at tick %d Shift is %+v, want %+v", tick, in.keys[0], want)
		}
	}
}

func TestATapWithinOneTickCountsAsPressed(t *testing.T) {
	var devices virtual.Devices
	devices.Press(control(t, "A"))
	devices.Release(control(t, "A"))
	in := next(NewNumbering([]string{"A"}, nil).AtRest(), &devices)
	if want := (Control{JustPressed: true, JustReleased: true, Duration: 1}); in.keys[0] != want {
		t.Errorf("got %+v, want %+v", in.keys[0], want)
	}
	if after := next(in, &devices).keys[0]; after != (Control{}) {
		t.Errorf("a tick later it is %+v", after)
	}
}

func TestARealModifierIsReadOnItsOwnSide(t *testing.T) {
	var sided, unsided virtual.Snapshot
	isRightDown := func(number int) bool { return number > 0 }
	NewNumbering([]string{"ShiftLeft", "ShiftRight", "Shift"}, nil).ReadReal(&sided, isRightDown, nil)
	if *sided.Switch(control(t, "ShiftLeft")) != 0 || *sided.Switch(control(t, "ShiftRight")) != virtual.Down {
		t.Error("the right Shift was not read as just that")
	}
	NewNumbering([]string{"Shift"}, nil).ReadReal(&unsided, func(int) bool { return true }, nil)
	if *unsided.Switch(control(t, "ShiftLeft")) != virtual.Down {
		t.Error("Shift was not read from an engine that has no sides")
	}
}
