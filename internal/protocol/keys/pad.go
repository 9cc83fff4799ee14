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
		"RightBottom", "RightRight", "RightLeft", "RightTop", "FrontTopLeft", "FrontTopRight", "FrontBottomLeft", "FrontBottomRight",
		"CenterLeft", "CenterRight", "LeftStick", "RightStick", "LeftTop", "LeftBottom", "LeftLeft", "LeftRight", "CenterCenter",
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

func parsePad(name, noun string, names []string, count int) (index int, standard bool, err error) {
	bare := strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(name)), "standard"), "gamepad"+noun)
	if n, err := strconv.Atoi(bare); err == nil && n >= 0 && n < count {
		return n, false, nil
	}
	if i := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, bare) }); i >= 0 {
		return i, true, nil
	}
	return 0, false, fmt.Errorf("unknown gamepad %s %q%s", noun, name, words.HintOrList(bare, append(slices.Clone(names), fmt.Sprint("0 to ", count-1))))
}
