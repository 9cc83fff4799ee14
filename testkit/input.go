package testkit

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/ebipilot/ebipilot/rpc"
)

// Key is an ebiten.Key, or a key's name such as "KeyA" or "space". It is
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

// Resize sets the window's size, and runs the tick in which Layout sees it.
func (g *Game) Resize(width, height int) error {
	return do(g, rpc.Resize{Width: width, Height: height})
}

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
// called typeName. Keys name themselves; buttons go by number.
func nameOf(value any, typeName string) (string, error) {
	v := reflect.ValueOf(value)
	if v.Kind() == reflect.String {
		return v.String(), nil
	}
	if v.CanInt() && v.Type().Name() == typeName {
		if named, ok := value.(fmt.Stringer); ok {
			return named.String(), nil
		}
		if typeName == "MouseButton" {
			return strconv.FormatInt(v.Int(), 10), nil
		}
	}
	return "", rpc.Errorf(rpc.KindUsage, "expected an ebiten.%s or its name, not the %T %v", typeName, value, value)
}
