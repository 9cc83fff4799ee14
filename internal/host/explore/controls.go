package explore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

// devices are the words that Bounds has for what is not a key.
var devices = map[string][]kind{
	"mouse": {clickKind, moveKind, dragKind}, "wheel": {wheelKind}, "touch": {tapKind, swipeKind}, "gamepad": {padKind, axisKind}, "typing": {typeKind},
}

// Bounds say which input may be given.
type Bounds struct {
	// only is nil if all may, but for those in skip.
	only, skip []control
}

// ParseBounds reads the names of keys and devices: all that may be used, unless
// there are none, and those that may not.
func ParseBounds(only, skip []string) (b Bounds, err error) {
	parse := func(names []string) (controls []control, err error) {
		for _, name := range names {
			if kinds := devices[strings.ToLower(strings.TrimSpace(name))]; kinds != nil {
				for _, k := range kinds {
					controls = append(controls, control{Kind: k})
				}
				continue
			}
			key, err := keys.Parse(name)
			if err != nil {
				return nil, fmt.Errorf("%w (there are also mouse, wheel, touch, gamepad and typing)", err)
			}
			controls = append(controls, keyControl(key))
		}
		return controls, nil
	}
	if b.only, err = parse(only); err == nil {
		b.skip, err = parse(skip)
	}
	return b, err
}

func (b Bounds) allow(c control) bool {
	in := func(list []control) bool {
		return slices.Contains(list, c) || slices.Contains(list, control{Kind: c.Kind})
	}
	return !in(b.skip) && (b.only == nil || in(b.only))
}

// named returns the keys that are to be tried whether or not the game is seen to ask for them.
func (b Bounds) named() []control {
	return slices.DeleteFunc(slices.Clone(b.only), func(c control) bool { return c.Kind != keyKind || !b.allow(c) })
}

func keyControl(k keys.Key) control { return control{keyKind, strings.TrimPrefix(k.String(), "Key")} }

// eitherHand are the engine's keys that follow the physical ones.
var eitherHand = []string{"AltLeft", "ControlLeft", "ShiftLeft", "MetaLeft"}

// controlsFor returns what could answer a game's question.
func controlsFor(q probe.Question) (controls []control) {
	each := func(count int, of func(i int) control) []control {
		for i := range count {
			if q.Index == i || q.Index == probe.Any {
				controls = append(controls, of(i))
			}
		}
		return controls
	}
	switch q.Device {
	case probe.Key:
		if i := q.Index - keys.Count; i >= 0 && i < len(eitherHand) {
			return []control{{keyKind, eitherHand[i]}}
		}
		return each(keys.Count, func(i int) control { return keyControl(keys.Key(i)) })
	case probe.Button:
		if q.Index == 0 {
			controls = []control{{dragKind, "left"}}
		}
		return each(keys.ButtonCount, func(i int) control { return control{clickKind, []string{"left", "middle", "right", "3", "4"}[i]} })
	case probe.Cursor:
		return []control{{Kind: moveKind}}
	case probe.Wheel:
		return []control{{Kind: wheelKind}}
	case probe.Chars:
		return []control{{Kind: typeKind}}
	case probe.Touch:
		return []control{{Kind: tapKind}, {Kind: swipeKind}}
	case probe.Pad: // Any input connects one, and the game then says what it wants of it.
		return []control{{padKind, keys.PadButtonNames[0]}}
	case probe.PadButton:
		return each(keys.StandardPadButtons, func(i int) control { return control{padKind, keys.PadButtonNames[i]} })
	case probe.RawButton:
		return each(keys.StandardPadButtons, func(i int) control { return control{padKind, fmt.Sprint(i)} })
	case probe.PadAxis:
		return each(keys.StandardPadAxes, func(i int) control { return control{axisKind, keys.PadAxisNames[i]} })
	case probe.RawAxis:
		return each(keys.StandardPadAxes, func(i int) control { return control{axisKind, fmt.Sprint(i)} })
	}
	return nil
}
