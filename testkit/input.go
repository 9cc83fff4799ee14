package testkit

import (
	"fmt"
	"image"
	"reflect"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/rpc"
)

// Key is an ebiten.Key, or a name such as "KeyA", "space" or "Ctrl+S". It is
// checked at the call, since this package cannot import the engine.
type Key = any

// MouseButton is an ebiten.MouseButton, or a button's name such as "left".
type MouseButton = any

// PressKey puts a key down and runs one tick.
func (g *Game) PressKey(key Key) error { return g.key(key, rpc.Press, 0) }

// ReleaseKey lets a key up and runs one tick.
func (g *Game) ReleaseKey(key Key) error { return g.key(key, rpc.Release, 0) }

// HoldKey keeps a key down for exactly ticks ticks, and runs one more with it
// released. 0 means 6.
func (g *Game) HoldKey(key Key, ticks int64) error { return g.key(key, rpc.Hold, ticks) }

// MoveMouse puts the cursor at a position in the game's logical pixels and runs one tick.
func (g *Game) MoveMouse(x, y int) error { return do(g, rpc.Mouse{X: &x, Y: &y}) }

// PressMouseButton puts a button down and runs one tick.
func (g *Game) PressMouseButton(button MouseButton) error { return g.button(button, rpc.Press, 0) }

// ReleaseMouseButton lets a button up and runs one tick.
func (g *Game) ReleaseMouseButton(button MouseButton) error { return g.button(button, rpc.Release, 0) }

// HoldMouseButton is [Game.HoldKey] for a mouse button.
func (g *Game) HoldMouseButton(button MouseButton, ticks int64) error {
	return g.button(button, rpc.Hold, ticks)
}

// ScrollWheel turns the wheel for one tick.
func (g *Game) ScrollWheel(x, y float64) error { return do(g, rpc.Wheel{X: x, Y: y}) }

// TypeText types text as a keyboard would, in two ticks for each character.
func (g *Game) TypeText(text string) error { return do(g, rpc.Type{Text: text}) }

// DoubleClick clicks the left button twice at a position.
func (g *Game) DoubleClick(x, y int) error {
	return do(g, rpc.Mouse{Action: rpc.DoubleClick, X: &x, Y: &y})
}

// ClickText runs ticks until text is on the screen, still and uncovered, for up to
// 10 seconds of game time, and clicks it. An exact match wins over a line that
// contains it. If there are none or several, the error lists the candidates.
func (g *Game) ClickText(text string) error { return do(g, rpc.Mouse{Text: text}) }

// ClickSprite is [Game.ClickText] for a sprite, named by its state path or its file.
func (g *Game) ClickSprite(name string) error { return do(g, rpc.Mouse{Sprite: name}) }

// TapText is [Game.ClickText] with a finger.
func (g *Game) TapText(text string) error { return g.Touch(rpc.Touch{Text: text}) }

// Drag presses the left button at one point, moves to another over ticks ticks, and releases it.
func (g *Game) Drag(from, to image.Point, ticks int64) error {
	return do(g, rpc.Drag{From: (*rpc.Point)(&from), To: (*rpc.Point)(&to), Ticks: ticks})
}

// Tap touches the screen at a position for six ticks.
func (g *Game) Tap(x, y int) error { return g.Touch(rpc.Touch{X: &x, Y: &y}) }

// Swipe is [Game.Drag] with a finger.
func (g *Game) Swipe(from, to image.Point, ticks int64) error {
	return g.Touch(rpc.Touch{From: (*rpc.Point)(&from), To: (*rpc.Point)(&to), Ticks: ticks})
}

// Touch does anything that a finger can.
func (g *Game) Touch(touch rpc.Touch) error { return do(g, touch) }

// HoldGamepadButton is [Game.HoldKey] for the first gamepad, which it connects if
// there is none. button is an ebiten.StandardGamepadButton, or a name such as "RightBottom".
func (g *Game) HoldGamepadButton(button any, ticks int64) error {
	name, err := nameOf(button, "StandardGamepadButton")
	if err != nil {
		return err
	}
	return g.Gamepad(rpc.Gamepad{Button: name, DurationTicks: ticks})
}

// Gamepad does anything that can be done with a gamepad.
func (g *Game) Gamepad(gamepad rpc.Gamepad) error { return do(g, gamepad) }

// DropFiles drops files or folders on the window.
func (g *Game) DropFiles(paths ...string) error { return do(g, rpc.Drop{Path: paths}) }

// SetFocused gives the window focus or takes it away.
func (g *Game) SetFocused(focused bool) error {
	if focused {
		return do(g, rpc.Window{Action: rpc.Focus})
	}
	return do(g, rpc.Window{Action: rpc.Blur})
}

// CloseWindow presses the close button, which ends a game that does not handle it.
func (g *Game) CloseWindow() error { return do(g, rpc.Window{Action: rpc.Close}) }

// Timeline runs ticks ticks, with inputs that start at exact offsets.
func (g *Game) Timeline(ticks int64, events ...rpc.Scheduled) error {
	return do(g, rpc.Timeline{Ticks: ticks, Events: append(rpc.Schedule{}, events...)})
}

// ReleaseAll lets go of every key, button, finger and stick, and runs one tick.
func (g *Game) ReleaseAll() error { return do(g, rpc.ReleaseAll{}) }

// InputState returns the input that the game saw on its last tick.
func (g *Game) InputState() (rpc.InputStateResult, error) { return call(g, rpc.InputState{}) }

// Resize sets the window's size, and runs the tick in which Layout sees it.
func (g *Game) Resize(width, height int) error {
	return do(g, rpc.Resize{Width: width, Height: height})
}

// SetClipboard sets the text that the game will paste. It runs no tick and presses no key.
func (g *Game) SetClipboard(text string) error { return do(g, rpc.Clipboard{Text: &text}) }

// Clipboard returns what the game last copied or [Game.SetClipboard] last set.
func (g *Game) Clipboard() (rpc.ClipboardResult, error) { return call(g, rpc.Clipboard{}) }

func (g *Game) key(key Key, action rpc.Action, ticks int64) error {
	name, err := nameOf(key, "Key")
	if err != nil {
		return err
	}
	return do(g, rpc.Input{Key: name, Action: action, DurationTicks: ticks})
}

func (g *Game) button(button MouseButton, action rpc.Action, ticks int64) error {
	name, err := nameOf(button, "MouseButton")
	if err != nil {
		return err
	}
	return do(g, rpc.Mouse{Button: name, Action: action, DurationTicks: ticks})
}

// nameOf returns the name of a string, or of a constant of the engine's type
// called typeName, which for a gamepad is an alias. Keys name themselves; buttons go by number.
func nameOf(value any, typeName string) (string, error) {
	v := reflect.ValueOf(value)
	if v.Kind() == reflect.String {
		return v.String(), nil
	}
	aliasedName := strings.Replace(typeName, "Gamepad", "", 1)
	if v.CanInt() && (v.Type().Name() == typeName || v.Type().Name() == aliasedName) {
		if named, ok := value.(fmt.Stringer); ok {
			return named.String(), nil
		}
		if typeName != "Key" {
			return strconv.FormatInt(v.Int(), 10), nil
		}
	}
	return "", rpc.Errorf(rpc.KindUsage, "expected an ebiten.%s or its name, not the %T %v", typeName, value, value)
}
