package explore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/keys"
)

// deviceKinds has the names that ParseBounds accepts besides those of keys.
var deviceKinds = map[string][]inputKind{
	"mouse":   {clickKind, moveKind, dragKind},
	"wheel":   {wheelKind},
	"touch":   {tapKind, swipeKind},
	"gamepad": {padKind, axisKind},
	"typing":  {typeKind},
}

// Bounds say which input may be given. The zero value allows all.
type Bounds struct {
	// only has the allowed controls, or is nil to allow all. skip has the exceptions.
	// In both, a control without a name stands for all of its kind.
	only, skip []control
}

// ParseBounds reads the names of keys and devices. only has all that may be used, unless it is empty.
// skip has those that may not.
func ParseBounds(only, skip []string) (Bounds, error) {
	allowed, err := parseControls(only)
	if err != nil {
		return Bounds{}, err
	}
	skipped, err := parseControls(skip)
	if err != nil {
		return Bounds{}, err
	}
	return Bounds{only: allowed, skip: skipped}, nil
}

func parseControls(names []string) ([]control, error) {
	var controls []control
	for _, name := range names {
		device := strings.ToLower(strings.TrimSpace(name))
		if kinds, ok := deviceKinds[device]; ok {
			for _, kind := range kinds {
				controls = append(controls, control{Kind: kind})
			}
			continue
		}
		parsed, err := keys.Parse(name)
		if err != nil {
			return nil, fmt.Errorf("%w (there are also mouse, wheel, touch, gamepad and typing)", err)
		}
		controls = append(controls, keyControl(parsed))
	}
	return controls, nil
}

func (b Bounds) allow(c control) bool {
	if covers(b.skip, c) {
		return false
	}
	return b.only == nil || covers(b.only, c)
}

// covers reports whether a list has a control, by name or by its kind.
func covers(list []control, c control) bool {
	return slices.Contains(list, c) || slices.Contains(list, control{Kind: c.Kind})
}

// namedKeys returns the keys that the user asked for by name. They are tried whether or not the game asks about them.
func (b Bounds) namedKeys() []control {
	var named []control
	for _, c := range b.only {
		if c.Kind == keyKind && b.allow(c) {
			named = append(named, c)
		}
	}
	return named
}
