package script

import (
	"fmt"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/rpc"
)

// holdings maps each control that a script may have left down to the step that
// lets go of it without running a tick.
type holdings map[string]catalog.Params

// note is called before a step, when all that it works may end up down, and
// again with done set once it has succeeded.
func (h holdings) note(params catalog.Params, done bool) {
	set := func(control string, action rpc.Action, async bool, release catalog.Params) {
		switch lasts := action == rpc.Press || action == rpc.Move || async && action != rpc.Release; {
		case !done && action != rpc.Release:
			h[control] = release
		case done && !lasts:
			delete(h, control)
		}
	}
	switch p := params.(type) {
	case rpc.Input:
		chord, _, _ := keys.ParseChord(p.Key) // The script has been checked.
		for _, key := range chord {
			set(key.String(), p.Action, p.Async, rpc.Input{Key: key.String(), Action: rpc.Release, Async: true})
		}
	case rpc.Mouse:
		if p.Button != "" {
			set(p.Button, p.Action, p.Async, rpc.Mouse{Button: p.Button, Action: rpc.Release, Async: true})
		}
	case rpc.Touch:
		set(fmt.Sprint("finger ", p.ID), p.Action, p.Async, rpc.Touch{ID: p.ID, Action: rpc.Release, Async: true})
	case rpc.Gamepad:
		if control := p.Button + p.Axis + p.Stick; control != "" {
			release := rpc.Gamepad{ID: p.ID, Button: p.Button, Axis: p.Axis, Stick: p.Stick, Action: rpc.Release, Async: true}
			if p.ID != nil {
				control = fmt.Sprint(*p.ID, " ", control)
			}
			set(fmt.Sprint("pad ", p.Axis != "", control), p.Action, p.Async, release)
		}
	case rpc.Timeline:
		// Any of its inputs may outlast it, and letting go of a free one does nothing.
		for _, event := range p.Events {
			h.note(event.Input, false)
		}
	}
}
