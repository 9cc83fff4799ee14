package history

import (
	"slices"
	"strconv"
	"testing"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// fakeGame plays a transcript's steps on virtual devices as the agent would, and keeps what each tick sees.
// It knows only the forms of each verb that a transcript has.
type fakeGame struct {
	t          *testing.T
	fineCursor bool
	devices    virtual.Devices
	frames     []frame
	// hovering are the clicks on a locator that hover in the next tick, and hovered those that work
	// their buttons as it starts.
	hovering, hovered []rpc.Mouse
}

func keyNamed(t *testing.T, name string) virtual.Control {
	t.Helper()
	key, err := keys.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return virtual.Key(key)
}

func (g *fakeGame) run(ticks int64) {
	for range ticks {
		for _, click := range g.hovered {
			g.mouse(rpc.Mouse{Action: click.Action, Button: click.Button, DurationTicks: click.DurationTicks})
		}
		g.hovered = g.hovering
		g.hovering = nil
		input := journal.Untouched()
		g.devices.Merge(&input, inputmode.InjectionFallback)
		g.frames = append(g.frames, frameOf(input, g.devices.View(), g.fineCursor))
	}
}

// finish runs the ticks of an input that is not async: those of its hold, and one more.
func (g *fakeGame) finish(async bool, holdTicks int64) {
	if !async {
		g.run(holdTicks + 1)
	}
}

func (g *fakeGame) do(step catalog.Params) {
	switch step := step.(type) {
	case rpc.Delay:
		g.run(step.Ticks)
	case rpc.Input:
		key := keyNamed(g.t, step.Key)
		g.useSwitch(key, step.Action, step.DurationTicks)
		if step.Silent {
			g.devices.Silence(key)
		}
		g.finish(step.Async, step.DurationTicks)
	case rpc.Mouse:
		if step.Text != "" {
			g.mouseOnText(step)
			return
		}
		g.mouse(step)
		g.finish(step.Async, step.DurationTicks)
	case rpc.Wheel:
		g.devices.Scroll(step.X, step.Y)
		g.finish(step.Async, 0)
	case rpc.Type:
		g.typeText(step)
		g.finish(step.Async, 0)
	case rpc.Touch:
		g.touch(step)
		g.finish(step.Async, 0)
	case rpc.Gamepad:
		g.gamepad(step)
		g.finish(step.Async, 0)
	case rpc.Drop:
		g.devices.Drop(step.Path)
		g.finish(step.Async, 0)
	case rpc.Window:
		g.devices.Close()
		g.finish(step.Async, 0)
	case rpc.Desktop:
		g.desktop(step)
		g.finish(step.Async, 0)
	default:
		g.t.Fatalf("unexpected step %#v", step)
	}
}

func (g *fakeGame) useSwitch(c virtual.Control, action rpc.Action, holdTicks int64) {
	switch action {
	case rpc.Press:
		g.devices.Press(c)
	case rpc.Release:
		g.devices.Release(c)
	case rpc.Hold:
		g.devices.Hold(c, holdTicks)
	default:
		g.t.Fatalf("unexpected action %q", action)
	}
}

func (g *fakeGame) typeText(step rpc.Type) {
	if step.Compose {
		g.devices.Compose(step.Text)
		return
	}
	for _, char := range step.Text {
		g.devices.Type(char)
	}
}

func (g *fakeGame) mouse(step rpc.Mouse) {
	if step.X != nil {
		g.devices.MoveCursor(float64(*step.X)+step.SubX, float64(*step.Y)+step.SubY)
	}
	if step.DX != 0 || step.DY != 0 {
		x, y, _ := g.devices.Cursor()
		g.devices.MoveCursor(x+float64(step.DX), y+float64(step.DY))
	}
	for button := range keys.Button(keys.ButtonCount) {
		if step.Button == button.String() {
			g.useSwitch(virtual.Button(button), step.Action, step.DurationTicks)
		}
	}
}

func (g *fakeGame) touch(step rpc.Touch) {
	if step.Action == rpc.Release {
		g.devices.LiftFinger(step.ID)
		return
	}
	if step.Text != "" {
		step.From = new(middleOf(g.t, step.Text))
	}
	g.devices.PutFinger(virtual.Touch{ID: step.ID, X: step.From.X, Y: step.From.Y})
}

func (g *fakeGame) gamepad(step rpc.Gamepad) {
	switch step.Action {
	case rpc.Connect:
		pad := virtual.Pad{ID: *step.ID, Name: step.Name, SDLID: step.SDLID, Standard: step.Layout != "raw"}
		if step.Buttons != nil {
			pad.Copy = true
			pad.RawButtons = *step.Buttons
			pad.RawAxes = *step.Axes
		}
		g.devices.Connect(pad)
	case rpc.Disconnect:
		g.devices.Disconnect(*step.ID)
	case rpc.Release:
		g.devices.SetPad(*step.ID, padControlIn(step), 0, 0)
	default:
		value := 1.0
		if step.Value != nil {
			value = *step.Value
		}
		g.devices.SetPad(*step.ID, padControlIn(step), value, 0)
	}
}

// padControlIn returns the control that a step names: a raw one by its number, or a standard one by its name.
func padControlIn(step rpc.Gamepad) virtual.PadControl {
	isAxis := step.Axis != ""
	name := step.Button
	names := keys.PadButtonNames
	if isAxis {
		name = step.Axis
		names = keys.PadAxisNames
	}
	if index, err := strconv.Atoi(name); err == nil {
		return virtual.PadControl{Axis: isAxis, Index: index}
	}
	return virtual.PadControl{Axis: isAxis, Index: slices.Index(names, name), Standard: true}
}

func (g *fakeGame) desktop(step rpc.Desktop) {
	view, err := virtual.ParseView(step.Size, step.Scale, step.Monitor, step.Layout)
	if err != nil {
		g.t.Fatal(err)
	}
	g.devices.SetView(view.Over(g.devices.View()))
	g.devices.SetLocks(step.CapsLock, step.NumLock)
	if step.Focused == nil {
		return
	}
	focus := virtual.Blurred
	if *step.Focused {
		focus = virtual.Focused
	}
	g.devices.SetFocus(focus)
}
