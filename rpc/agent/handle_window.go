package agent

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// resizeTicks is how many ticks a window manager has to do as it is asked.
const resizeTicks = 30

func sizeOf(p image.Point) rpc.Size { return rpc.Size{Width: p.X, Height: p.Y} }

func (a *Agent) resize(c caller, p rpc.Resize) (rpc.ResizeResult, error) {
	want := rpc.Size{Width: p.Width, Height: p.Height}
	return await(a, c, func(ticks int64) (rpc.ResizeResult, bool, error) {
		if ticks == 0 {
			if err := cmp.Or(a.canTick(), a.canAct()); err != nil {
				return rpc.ResizeResult{}, false, err
			}
			if view := a.devices.View(); view.Width > 0 {
				view.Width, view.Height = 0, 0
				done := a.actFor(&gesture{unrecorded: c.unrecorded})
				a.devices.SetView(view)
				done()
			}
			a.noteCall(p, c.unrecorded)
			a.engine.Resize(p.Width, p.Height)
			a.resized = true
			if !p.Async {
				return rpc.ResizeResult{}, false, nil
			}
		}
		d := a.engine.Describe()
		result := rpc.ResizeResult{Reply: a.now(), Window: sizeOf(d.Window), Screen: sizeOf(d.Screen)}
		if p.Async {
			return result, true, nil
		}
		if result.Window != want && (a.config.Headless || ticks == resizeTicks) {
			return result, false, fmt.Errorf("the window is %v, not %v: the game or the window manager limits its size", result.Window, want)
		}
		return result, result.Window == want, nil
	})
}

func init() {
	on((*Agent).resize)
	onGesture((*Agent).drop, func(p rpc.Drop) bool { return p.Async })
	asGesture((*Agent).window)
	on(func(a *Agent, c caller, p rpc.Window) (rpc.WindowResult, error) {
		return inject(a, c, a.window(p), p.Async, func() rpc.WindowResult {
			return rpc.WindowResult{Ack: rpc.Ack{Reply: a.now(), Success: true}, Exited: a.quit.Load()}
		})
	})
}

func (a *Agent) window(p rpc.Window) *gesture {
	switch p.Action {
	case rpc.Close:
		return simple(a.devices.Close)
	case rpc.Blur:
		return simple(a.devices.Blur)
	case rpc.Focus:
		return simple(func() { a.devices.SetFocus(virtual.Focused) })
	default:
		return simple(func() { a.devices.SetFocus(virtual.FocusReal) })
	}
}

// closeIfAsked ends a game that has had its tick with the close button
// pressed, and has not said that it handles closing itself.
func (a *Agent) closeIfAsked() {
	if a.seen.Closing && !a.engine.Window().HandlesClosing {
		a.beginExit(rpc.DefaultDeadline)
	}
}

func (a *Agent) drop(p rpc.Drop) *gesture {
	return &gesture{ticks: 1, begin: func() (err error) {
		paths := make([]string, len(p.Path))
		for i, path := range p.Path {
			if paths[i], err = filepath.Abs(path); err == nil {
				_, err = os.Stat(paths[i])
			}
			if err != nil {
				return rpc.Errorf(rpc.KindIO, "cannot drop %s: %v", path, cmp.Or(errors.Unwrap(err), err))
			}
		}
		a.devices.Drop(paths)
		return nil
	}}
}
