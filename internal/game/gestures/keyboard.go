package gestures

import (
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// ticksPerChar is one tick with a character's key down, and one with it up.
const ticksPerChar = 2

func init() {
	Define(key, func(p rpc.Input) bool { return p.Async })
	Define(typeText, func(p rpc.Type) bool { return p.Async })
}

// operate returns the gesture that presses, releases or holds some keys or buttons together.
func operate(devices *virtual.Devices, action rpc.Action, holdTicks int64, controls ...virtual.Control) *Gesture {
	press := func() {
		for _, control := range controls {
			devices.Press(control)
		}
	}
	release := func() {
		for _, control := range controls {
			devices.Release(control)
		}
	}
	hold := func() {
		for _, control := range controls {
			devices.Hold(control, holdTicks)
		}
	}
	switch action {
	case rpc.Press:
		return instant(press)
	case rpc.Release:
		return instant(release)
	default:
		g := instant(hold)
		// The game sees the release in the tick after the hold.
		g.Ticks = holdTicks + 1
		g.Undo = release
		return g
	}
}

func key(player *Player, p rpc.Input) *Gesture {
	chord, _, _ := keys.ParseChord(p.Key)
	controls := make([]virtual.Control, len(chord))
	for i, k := range chord {
		controls[i] = virtual.Key(k)
	}
	g := operate(player.devices, p.Action, p.DurationTicks, controls...)
	if !p.Silent {
		return g
	}
	begin := g.Begin
	g.Begin = func() error {
		err := begin()
		for _, control := range controls {
			player.devices.Silence(control)
		}
		return err
	}
	return g
}

func typeText(player *Player, p rpc.Type) *Gesture {
	text := []rune(p.Text)
	if p.AtOnce {
		return instant(func() {
			for _, char := range text {
				player.devices.Type(char)
			}
		})
	}
	g := instant(func() { typeWithKeys(player.devices, text[0]) })
	g.Ticks = ticksPerChar * int64(len(text))
	g.Continue = func(elapsed int64) error {
		if elapsed%ticksPerChar == 0 {
			typeWithKeys(player.devices, text[elapsed/ticksPerChar])
		}
		return nil
	}
	return g
}

// typeWithKeys types a character, with the keys that give it if the keyboard has any.
func typeWithKeys(devices *virtual.Devices, char rune) {
	k, needsShift, hasKey := keys.ForChar(char)
	switch {
	case needsShift:
		devices.Type(char, keys.ShiftLeft, k)
	case hasKey:
		devices.Type(char, k)
	default:
		devices.Type(char)
	}
}
