package agent

import (
	"errors"

	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

func init() {
	on(func(a *Agent, c caller, p rpc.Desktop) (rpc.Ack, error) {
		return ack(inject(a, c, a.desktop(p), p.Async, a.now))
	})
}

func (a *Agent) desktop(p rpc.Desktop) *gesture {
	return &gesture{ticks: 1, begin: func() error {
		if view, _ := virtual.ParseView(p.Size, p.Scale, p.Monitor); view != (virtual.View{}) { // The verb has checked it.
			if !a.driven.Load() {
				return errors.New("this game was started by hand and the engine sets its pace; pause it first")
			}
			a.devices.SetView(view.Over(a.devices.View()))
		}
		if p.Focused != nil {
			a.devices.SetFocus(map[bool]virtual.Focus{true: virtual.Focused, false: virtual.Blurred}[*p.Focused])
		}
		if p.CapsLock != nil || p.NumLock != nil {
			a.devices.SetLocks(p.CapsLock, p.NumLock)
		}
		return nil
	}}
}
