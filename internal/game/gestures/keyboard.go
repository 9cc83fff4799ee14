package gestures

import (
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// ticksPerKeystroke is one tick with the keys down, and one with them up.
const ticksPerKeystroke = 2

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
	if p.Compose {
		return instant(func() { player.devices.Compose(p.Text) })
	}
	text := []rune(p.Text)
	if p.AtOnce {
		return instant(func() {
			for _, char := range text {
				player.devices.Type(char)
			}
		})
	}
	return typeWithKeys(player.devices, text)
}

// typeWithKeys returns the gesture that types each character with its keys, in the layout that the
// keyboard has when the gesture begins.
func typeWithKeys(devices *virtual.Devices, text []rune) *Gesture {
	var keystrokes []keys.Keystroke
	g := &Gesture{Ticks: ticksPerKeystroke * int64(len(text))}
	g.Continue = func(elapsed int64) error {
		if elapsed%ticksPerKeystroke == 0 {
			keystroke := keystrokes[elapsed/ticksPerKeystroke]
			devices.Type(keystroke.Char, keystroke.Keys...)
		}
		return nil
	}
	g.Begin = func() error {
		for _, char := range text {
			keystrokes = append(keystrokes, devices.View().Layout.Keystrokes(char)...)
		}
		// A character with a dead key takes two keystrokes.
		g.Ticks = ticksPerKeystroke * int64(len(keystrokes))
		return g.Continue(0)
	}
	return g
}
