package session

import (
	"cmp"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/rpc"
)

// sightOf returns how much of the picture a call may look at. Of a verb that it does not know, that is all.
func sightOf(params rpc.Params, conditions expr.Names) catalog.Sight {
	switch p := params.(type) {
	case rpc.Expect:
		return sightOfCondition(conditions.Expand(p.Condition))
	case rpc.Wait:
		return sightOfCondition(conditions.Expand(p.Condition))
	case rpc.Text:
		return catalog.SeesScene
	case rpc.Golden:
		return sightOfGolden(p)
	case rpc.Mouse:
		return sightOfTarget(p.Text, p.Sprite, p.Image)
	case rpc.Touch:
		return sightOfTarget(p.Text, p.Sprite, p.Image)
	case rpc.Timeline:
		sight := catalog.SeesNothing
		for _, event := range p.Events {
			sight = max(sight, sightOf(event.Input, conditions))
		}
		return sight
	case rpc.Gesture, rpc.Step, rpc.Delay, rpc.Pause, rpc.Speed, rpc.Clock, rpc.State, rpc.Entities, rpc.Set,
		rpc.Custom, rpc.Events, rpc.Audio, rpc.Logs, rpc.Status, rpc.Exit:
		return catalog.SeesNothing
	}
	return catalog.SeesPixels
}

func sightOfGolden(p rpc.Golden) catalog.Sight {
	switch {
	case p.Text:
		return catalog.SeesScene
	case len(p.State) > 0:
		return catalog.SeesNothing
	}
	return catalog.SeesPixels
}

// sightOfTarget is for an input that may be aimed. Whether its target is covered can depend on pixels.
func sightOfTarget(names ...string) catalog.Sight {
	if cmp.Or(names...) == "" {
		return catalog.SeesNothing
	}
	return catalog.SeesPixels
}

func sightOfCondition(text string) catalog.Sight {
	condition, err := expr.ParseCondition(text)
	switch {
	case err != nil:
		// There is no condition, or it is faulty and its step will fail.
		return catalog.SeesNothing
	case condition.Calls("sprite"):
		return catalog.SeesPixels
	case condition.Calls("text"):
		return catalog.SeesScene
	}
	return catalog.SeesNothing
}
