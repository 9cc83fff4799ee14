package provenance

import (
	"fmt"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// DescribeInput lists what the devices did in a tick. pads has the controls of its gamepads by name.
func DescribeInput(input *virtual.Snapshot, pads []rpc.GamepadState) []string {
	described := []string{}
	for i, key := range input.Keys {
		if key != 0 {
			described = append(described, keys.Key(i).String()+" "+switchWords(key))
		}
	}
	for i, button := range input.Buttons {
		if button != 0 {
			described = append(described, keys.Button(i).String()+" "+switchWords(button))
		}
	}
	if input.CursorX != 0 || input.CursorY != 0 {
		described = append(described, fmt.Sprintf("cursor at %g,%g", input.CursorX, input.CursorY))
	}
	if input.WheelX != 0 || input.WheelY != 0 {
		described = append(described, fmt.Sprintf("wheel by %g,%g", input.WheelX, input.WheelY))
	}
	if len(input.Chars) > 0 {
		described = append(described, fmt.Sprintf("%q typed", string(input.Chars)))
	}
	for _, touch := range input.Touches {
		described = append(described, fmt.Sprintf("touch %d at %d,%d", touch.ID, touch.X, touch.Y))
	}
	for _, pad := range pads {
		described = append(described, describeControls(pad.ID, "button", pad.Buttons)...)
		described = append(described, describeControls(pad.ID, "axis", pad.Axes)...)
	}
	return described
}

func switchWords(s virtual.Switch) string {
	switch {
	case s&virtual.Pressed != 0 && s&virtual.Released != 0:
		return "pressed and released"
	case s&virtual.Pressed != 0:
		return "pressed"
	case s&virtual.Released != 0:
		return "released"
	}
	return "held"
}

func describeControls(pad int, kind string, controls map[string]float64) []string {
	var described []string
	for name, value := range controls {
		described = append(described, fmt.Sprintf("gamepad %d %s %s at %g", pad, kind, name, value))
	}
	slices.Sort(described)
	return described
}
