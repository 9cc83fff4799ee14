package keys

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// How many controls a gamepad has, in the standard layout and without it.
const (
	StandardPadButtons = 17
	StandardPadAxes    = 4
	RawPadButtons      = 32
	RawPadAxes         = 8
)

// The standard layout's controls, in the engine's order.
var (
	PadButtonNames = []string{
		"RightBottom", "RightRight", "RightLeft", "RightTop",
		"FrontTopLeft", "FrontTopRight", "FrontBottomLeft", "FrontBottomRight",
		"CenterLeft", "CenterRight", "LeftStick", "RightStick",
		"LeftTop", "LeftBottom", "LeftLeft", "LeftRight",
		"CenterCenter",
	}
	PadAxisNames = []string{"LeftStickHorizontal", "LeftStickVertical", "RightStickHorizontal", "RightStickVertical"}
)

// ParsePadButton reads a standard button's name or a raw button's number.
func ParsePadButton(name string) (index int, standard bool, err error) {
	return parsePad(name, "button", PadButtonNames, RawPadButtons)
}

// ParsePadAxis reads a standard axis's name or a raw axis's number.
func ParsePadAxis(name string) (index int, standard bool, err error) {
	return parsePad(name, "axis", PadAxisNames, RawPadAxes)
}

// parsePad finds a control among the standard names, or among the numbers below rawCount. noun
// is "button" or "axis". The name may start like the engine's constants, as in
// "StandardGamepadButtonLeftTop" and "GamepadButton3".
func parsePad(name, noun string, standardNames []string, rawCount int) (index int, standard bool, err error) {
	bare := strings.TrimPrefix(normalize(name), "standard")
	bare = strings.TrimPrefix(bare, "gamepad"+noun)
	if n, err := strconv.Atoi(bare); err == nil && n >= 0 && n < rawCount {
		return n, false, nil
	}
	for i, standardName := range standardNames {
		if strings.EqualFold(standardName, bare) {
			return i, true, nil
		}
	}
	choices := append(slices.Clone(standardNames), fmt.Sprintf("0 to %d", rawCount-1))
	return 0, false, fmt.Errorf("unknown gamepad %s %q%s", noun, name, words.DidYouMeanOrChoices(bare, choices))
}
