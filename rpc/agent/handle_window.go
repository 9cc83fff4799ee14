package agent

import (
	"fmt"
	"image"

	"github.com/ebipilot/ebipilot/rpc"
)

// resizeTicks is how many ticks a window manager has to do as it is asked.
const resizeTicks = 30

func init() { on((*Agent).resize) }

func sizeOf(p image.Point) rpc.Size { return rpc.Size{Width: p.X, Height: p.Y} }

func (a *Agent) resize(c caller, p rpc.Resize) (rpc.ResizeResult, error) {
	want := rpc.Size{Width: p.Width, Height: p.Height}
	return await(a, c, func(ticks int64) (rpc.ResizeResult, bool, error) {
		if ticks == 0 {
			if err := a.canTick(); err != nil {
				return rpc.ResizeResult{}, false, err
			}
			a.engine.Resize(p.Width, p.Height)
			a.resized = true
			return rpc.ResizeResult{}, false, nil
		}
		d := a.engine.Describe()
		result := rpc.ResizeResult{Reply: a.now(), Window: sizeOf(d.Window), Screen: sizeOf(d.Screen)}
		if result.Window != want && (a.config.Headless || ticks == resizeTicks) {
			return result, false, fmt.Errorf("the window is %v, not %v: the game or the window manager limits its size", result.Window, want)
		}
		return result, result.Window == want, nil
	})
}
