package verbs

import (
	"fmt"
	"image"

	"github.com/ebipilot/ebipilot/rpc"
)

// resizeTicks is how many ticks a window manager has to do as it is asked.
const resizeTicks = 30

var resizeChange = changeOf(applyResize)

func init() { onRecorded(resizeChange, resize) }

func applyResize(g *Game, p rpc.Resize) error {
	// A size that the verb desktop has pinned would hide the window's.
	devices := g.Gestures.Devices()
	if view := devices.View(); view.Width > 0 {
		view.Width, view.Height = 0, 0
		devices.SetView(view)
	}
	g.Engine.Resize(p.Width, p.Height)
	return nil
}

func resize(g *Game, r request, p rpc.Resize) (rpc.ResizeResult, error) {
	want := rpc.Size{Width: p.Width, Height: p.Height}
	poll := func(ticks int64) (bool, error) {
		if ticks == 0 {
			return p.Async, startResize(g, r, p)
		}
		got := sizeOf(g.Engine.Describe().Window)
		// A headless game has no window manager to wait for.
		outOfTime := g.Process.Config.Headless || ticks == resizeTicks
		if got != want && outOfTime {
			return false, fmt.Errorf("the window is %v, not %v: the game or the window manager limits its size", got, want)
		}
		return got == want, nil
	}
	return await(g, r, poll, func() rpc.ResizeResult {
		description := g.Engine.Describe()
		return rpc.ResizeResult{
			Reply:  g.reply(),
			Window: sizeOf(description.Window),
			Screen: sizeOf(description.Screen),
		}
	})
}

func startResize(g *Game, r request, p rpc.Resize) error {
	if err := g.Loop.CanTick(); err != nil {
		return err
	}
	if _, err := resizeChange.commit(g, r, p); err != nil {
		return err
	}
	g.Loop.NoteResize()
	return nil
}

func sizeOf(p image.Point) rpc.Size { return rpc.Size{Width: p.X, Height: p.Y} }
