package gotest

import (
	"encoding/json"
	"path"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
)

// This file writes a script's steps as calls of the testkit.

// defaultWait is the game time that a wait allows if it is given no limit.
const defaultWait = 10 * time.Second

// method is a call of one of testkit.Game's methods.
type method struct {
	name string
	// arguments has values for [writer.literal].
	arguments []any
	// sends is the step that the call is the same as.
	sends rpc.Params
}

// sending returns the call of a method that is the same as a step.
func sending(step rpc.Params, name string, arguments ...any) method {
	return method{name: name, arguments: arguments, sends: step}
}

// call writes a step as the plainest call that does just that.
func (w *writer) call(step rpc.Params) string {
	step = withoutDefaults(step)
	methods := append(methodsLike(step), sending(step, "Do", step))
	chosen := methods[slices.IndexFunc(methods, func(m method) bool { return isSame(m.sends, step) })]
	return w.callOf(chosen.name, chosen.arguments...)
}

func (w *writer) callOf(function string, arguments ...any) string {
	var texts []string
	for _, argument := range arguments {
		texts = append(texts, w.literal(argument))
	}
	return function + "(" + strings.Join(texts, ", ") + ")"
}

// isSame reports whether two steps are the same once their defaults are filled in.
func isSame(a, b rpc.Params) bool {
	verb := catalog.Of(a)
	checkedA, errA := verb.Checked(a)
	checkedB, errB := verb.Checked(b)
	return reflect.DeepEqual(a, b) || errA == nil && errB == nil && reflect.DeepEqual(checkedA, checkedB)
}

// withoutDefaults clears each field that a step is the same without.
func withoutDefaults(step rpc.Params) rpc.Params {
	if golden, ok := step.(rpc.Golden); ok && path.Clean(golden.Dir) == disk.GoldensDir {
		golden.Dir = ""
		step = golden
	}
	for field := range reflect.TypeOf(step).Fields() {
		// A zero that has been given, as for one of two coordinates, tells the reader something. So does a press.
		value := reflect.ValueOf(step).FieldByIndex(field.Index)
		if !field.IsExported() || value.Kind() == reflect.Pointer || value.Equal(reflect.ValueOf(rpc.Press)) {
			continue
		}
		copied := reflect.New(reflect.TypeOf(step)).Elem()
		copied.Set(reflect.ValueOf(step))
		copied.FieldByIndex(field.Index).SetZero()
		if shorter, ok := copied.Interface().(rpc.Params); ok && isSame(shorter, step) {
			step = shorter
		}
	}
	return step
}

// methodsLike returns the calls that a step may be the same as, the plainest first.
func methodsLike(step rpc.Params) []method {
	// The calls name what the step leaves to its defaults.
	checked, _ := catalog.Of(step).Checked(step)
	switch p := checked.(type) {
	case rpc.Input:
		return []method{
			sending(rpc.Input{Key: p.Key, DurationTicks: p.DurationTicks}, "HoldKey", p.Key, p.DurationTicks),
			sending(rpc.Input{Key: p.Key, Action: rpc.Press}, "PressKey", p.Key),
			sending(rpc.Input{Key: p.Key, Action: rpc.Release}, "ReleaseKey", p.Key),
		}
	case rpc.Mouse:
		return mouseMethods(p)
	case rpc.Wheel:
		return []method{sending(rpc.Wheel{X: p.X, Y: p.Y}, "ScrollWheel", p.X, p.Y)}
	case rpc.Touch:
		return []method{sending(step, "Touch", step)}
	case rpc.Gamepad:
		return []method{sending(step, "Gamepad", step)}
	case rpc.Drop:
		return []method{sending(rpc.Drop{Path: p.Path}, "DropFiles", asArguments(p.Path)...)}
	case rpc.Window:
		return []method{sending(rpc.Window{Action: rpc.Close}, "CloseWindow")}
	case rpc.Delay:
		// The two differ only in a game that is running.
		return []method{sending(rpc.Delay{Ticks: p.Ticks}, "Step", p.Ticks)}
	case rpc.Clock:
		return []method{sending(step, "AdvanceClock", p.Advance)}
	case rpc.SkipDraw:
		return []method{
			sending(rpc.SkipDraw{Set: "on"}, "SkipDraw", true),
			sending(rpc.SkipDraw{Set: "off"}, "SkipDraw", false),
		}
	case rpc.Clipboard:
		return clipboardMethods(p)
	case rpc.Set:
		return setMethods(p)
	case rpc.Expect:
		return []method{sending(step, "Expect", p.Condition)}
	case rpc.Wait:
		return waitMethods(p)
	case rpc.Golden:
		return []method{
			sending(rpc.Golden{Name: p.Name}, "Golden", p.Name),
			sending(rpc.Golden{Name: p.Name, Text: true}, "GoldenText", p.Name),
			sending(rpc.Golden{Name: p.Name, State: p.State}, "GoldenState", p.Name, p.State),
		}
	}
	return nil
}

func mouseMethods(p rpc.Mouse) []method {
	ticks := p.DurationTicks
	methods := []method{
		sending(rpc.Mouse{Text: p.Text}, "ClickText", p.Text),
		sending(rpc.Mouse{Sprite: p.Sprite}, "ClickSprite", p.Sprite),
		sending(rpc.Mouse{Button: p.Button, DurationTicks: ticks}, "HoldMouseButton", p.Button, ticks),
		sending(rpc.Mouse{Button: p.Button, Action: rpc.Press}, "PressMouseButton", p.Button),
		sending(rpc.Mouse{Button: p.Button, Action: rpc.Release}, "ReleaseMouseButton", p.Button),
	}
	if p.X != nil {
		methods = append(methods, sending(rpc.Mouse{X: p.X, Y: p.Y}, "MoveMouse", *p.X, *p.Y))
	}
	return methods
}

func clipboardMethods(p rpc.Clipboard) []method {
	if p.Text == nil {
		return nil
	}
	return []method{sending(p, "SetClipboard", *p.Text)}
}

// setMethods has a call only for a value that is a plain constant in Go too.
func setMethods(p rpc.Set) []method {
	var methods []method
	for _, value := range []any{new(int), new(float64), new(bool), new(string)} {
		if json.Unmarshal(p.Value, value) != nil {
			continue
		}
		// The testkit encodes the value in this way.
		encoded, _ := json.Marshal(value)
		constant := reflect.ValueOf(value).Elem().Interface()
		// A large whole number would be an int in Go, and overflow.
		if _, isFloat := constant.(float64); !isFloat || strings.Contains(string(encoded), ".") {
			methods = append(methods, sending(rpc.Set{Path: p.Path, Value: encoded}, "Set", p.Path, constant))
		}
	}
	return methods
}

func waitMethods(p rpc.Wait) []method {
	timeout := defaultWait
	if p.Timeout != nil {
		timeout = *p.Timeout
	}
	return []method{sending(rpc.Wait{Condition: p.Condition, Timeout: p.Timeout}, "WaitUntil", p.Condition, timeout)}
}

func asArguments(texts []string) []any {
	var arguments []any
	for _, text := range texts {
		arguments = append(arguments, text)
	}
	return arguments
}
