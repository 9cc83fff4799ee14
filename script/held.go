package script

import (
	"fmt"

	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/rpc"
)

// heldInputs maps each control that a script may have left down to the step that
// lets go of it without running a tick.
type heldInputs map[string]rpc.Params

// controlUse is what a step does with one key, button, finger or stick.
type controlUse struct {
	control string
	action  rpc.Action
	async   bool
	release rpc.Params
}

// beforeStep notes all that a step may leave down if it fails.
func (h heldInputs) beforeStep(params rpc.Params) {
	if timeline, ok := params.(rpc.Timeline); ok {
		// Any of its inputs may outlast it, and letting go of a free control does nothing.
		for _, event := range timeline.Events {
			h.beforeStep(event.Input)
		}
	}
	for _, use := range controlUses(params) {
		if use.action != rpc.Release {
			h[use.control] = use.release
		}
	}
}

// afterStep forgets what a step that has succeeded has let go of.
func (h heldInputs) afterStep(params rpc.Params) {
	for _, use := range controlUses(params) {
		if !use.leavesDown() {
			delete(h, use.control)
		}
	}
}

func (u controlUse) leavesDown() bool {
	if u.action == rpc.Release {
		return false
	}
	return u.async || u.action == rpc.Press || u.action == rpc.Move
}

func controlUses(params rpc.Params) []controlUse {
	switch p := params.(type) {
	case rpc.Input:
		chord, _, _ := keys.ParseChord(p.Key) // The script has been checked.
		var uses []controlUse
		for _, key := range chord {
			release := rpc.Input{Key: key.String(), Action: rpc.Release, Async: true}
			uses = append(uses, controlUse{control: key.String(), action: p.Action, async: p.Async, release: release})
		}
		return uses
	case rpc.Mouse:
		if p.Button == "" {
			return nil
		}
		release := rpc.Mouse{Button: p.Button, Action: rpc.Release, Async: true}
		return []controlUse{{control: p.Button, action: p.Action, async: p.Async, release: release}}
	case rpc.Touch:
		release := rpc.Touch{ID: p.ID, Action: rpc.Release, Async: true}
		return []controlUse{{control: fmt.Sprint("finger ", p.ID), action: p.Action, async: p.Async, release: release}}
	case rpc.Gamepad:
		return gamepadUses(p)
	default:
		return nil
	}
}

func gamepadUses(p rpc.Gamepad) []controlUse {
	if p.Button == "" && p.Axis == "" && p.Stick == "" {
		return nil
	}
	pad := "pad"
	if p.ID != nil {
		pad = fmt.Sprint("pad ", *p.ID)
	}
	return []controlUse{{
		control: fmt.Sprintf("%s button %q axis %q stick %q", pad, p.Button, p.Axis, p.Stick),
		action:  p.Action,
		async:   p.Async,
		release: rpc.Gamepad{ID: p.ID, Button: p.Button, Axis: p.Axis, Stick: p.Stick, Action: rpc.Release, Async: true},
	}}
}
