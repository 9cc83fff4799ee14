package gestures

import (
	"errors"
	"os"
	"path/filepath"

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
			absolute, err := findFile(path)
			if err != nil {
				return dropError(path, err)
			}
			paths[i] = absolute
		}
		player.devices.Drop(paths)
		return nil
	}
	return &Gesture{Ticks: 1, Begin: begin}
}

// findFile returns the absolute path of a file or folder that exists.
func findFile(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	_, err = os.Stat(absolute)
	return absolute, err
}

func dropError(path string, err error) error {
	// The outer error would only name the path again.
	if reason := errors.Unwrap(err); reason != nil {
		err = reason
	}
	return rpc.Errorf(rpc.KindIO, "cannot drop %s: %v", path, err)
}
