package verbs

import (
	"errors"

	"github.com/ebipilot/ebipilot/internal/game/gestures"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

func init() { on(desktop) }

func desktop(g *Game, r request, p rpc.Desktop) (rpc.Ack, error) {
	gesture := &gestures.Gesture{
		Ticks: 1,
		Begin: func() error { return setDesktop(g, p) },
	}
	return inject(g, r, gesture, p.Async, g.ack)
}

func setDesktop(g *Game, p rpc.Desktop) error {
	devices := g.Gestures.Devices()
	// The verb has checked these fields.
	view, _ := virtual.ParseView(p.Size, p.Scale, p.Monitor, p.Layout)
	if view != (virtual.View{}) {
		if !g.Loop.Drives() {
			return errors.New("this game was started by hand and the engine sets its pace; pause it first")
		}
		devices.SetView(view.Over(devices.View()))
	}
	if p.Focused != nil {
		focus := virtual.Blurred
		if *p.Focused {
			focus = virtual.Focused
		}
		devices.SetFocus(focus)
	}
	if p.CapsLock != nil || p.NumLock != nil {
		devices.SetLocks(p.CapsLock, p.NumLock)
	}
	return nil
}
