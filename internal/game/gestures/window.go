package gestures

import (
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

func init() {
	Define(window, func(p rpc.Window) bool { return p.Async })
	Define(drop, func(p rpc.Drop) bool { return p.Async })
}

func window(player *Player, p rpc.Window) *Gesture {
	devices := player.devices
	switch p.Action {
	case rpc.Close:
		return instant(devices.Close)
	case rpc.Blur:
		return instant(devices.Blur)
	case rpc.Focus:
		return instant(func() { devices.SetFocus(virtual.Focused) })
	default:
		return instant(func() { devices.SetFocus(virtual.FocusReal) })
	}
}

func drop(player *Player, p rpc.Drop) *Gesture {
	begin := func() error {
		paths := make([]string, len(p.Path))
		for i, path := range p.Path {
			absolute, err := player.Files.Find(path)
			if err != nil {
				return rpc.Errorf(rpc.KindIO, "cannot drop %s: %v", path, err)
			}
			paths[i] = absolute
		}
		player.devices.Drop(paths)
		return nil
	}
	return &Gesture{Ticks: 1, Begin: begin}
}
