package keys

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Button is a mouse button, numbered as the engine numbers it.
type Button int

// ButtonCount is the number of mouse buttons.
const ButtonCount = 5

// buttonPrefix starts the name of each of the engine's constants for a mouse button.
const buttonPrefix = "MouseButton"

var (
	// buttonNames names the first buttons. The others have only their numbers.
	buttonNames   = []string{"Left", "Middle", "Right"}
	buttonNumbers = []string{"0", "1", "2", "3", "4"}
)

// String returns the name of the engine's constant, such as "MouseButtonLeft".
func (b Button) String() string {
	if int(b) < len(buttonNames) {
		return buttonPrefix + buttonNames[b]
	}
	return buttonPrefix + strconv.Itoa(int(b))
}

// ParseButton finds a mouse button by name or number, ignoring case and the
// "MouseButton" prefix.
func ParseButton(name string) (Button, error) {
	bare := strings.TrimPrefix(normalize(name), "mousebutton")
	for b := range Button(ButtonCount) {
		if bare == buttonNumbers[b] || strings.EqualFold(buttonPrefix+bare, b.String()) {
			return b, nil
		}
	}
	hint := words.DidYouMeanOrChoices(bare, slices.Concat(buttonNames, buttonNumbers))
	return 0, fmt.Errorf("unknown mouse button %q%s", name, hint)
}

// ButtonNames returns the names of the engine's button constants, sorted.
func ButtonNames() []string {
	var all []string
	for _, name := range slices.Concat(buttonNumbers, buttonNames) {
		all = append(all, buttonPrefix+name)
	}
	return all
}
