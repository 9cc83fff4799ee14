package verbs

import (
	"image"

	"github.com/ebipilot/ebipilot/internal/game/gestures"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// NeedsPatch returns the error for something that a game in library mode cannot do.
func NeedsPatch(what string) *rpc.Error {
	return rpc.Errorf(rpc.KindRefused, "%s", protocol.NeedsPatch(what))
}

// checkUnpatched refuses, for a game in library mode, a call that needs the patched engine.
func checkUnpatched(params catalog.Params) error {
	verb := catalog.Of(params)
	switch {
	case verb.Unpatched:
	case verb.Private:
		return NeedsPatch("this command")
	default:
		return NeedsPatch(verb.Command)
	}
	switch p := params.(type) {
	case rpc.Mouse:
		if gestures.TargetOf(p) != nil {
			return NeedsPatch("aiming at text or a picture")
		}
	case rpc.Golden:
		if p.Text {
			return NeedsPatch("a golden of text")
		}
	case rpc.Type:
		if p.Compose {
			return NeedsPatch("composing text")
		}
	case rpc.Timeline:
		for _, event := range p.Events {
			if err := checkUnpatched(event.Input); err != nil {
				return err
			}
		}
	}
	return nil
}

// capturedScreen returns the last picture of a game in library mode. It belongs to the game loop.
func capturedScreen(g *Game, final bool) (*image.RGBA, error) {
	if final {
		return nil, NeedsPatch("the final screen")
	}
	return g.Engine.CapturedScreen()
}
