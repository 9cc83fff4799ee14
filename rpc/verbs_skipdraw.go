package rpc

import "github.com/ebipilot/ebipilot/internal/protocol/catalog"

// SkipDraw reads or switches whether the game's Draw is left out until someone looks. It runs no tick.
type SkipDraw struct {
	returns[SkipDrawResult]
	Set string `json:"set" arg:"word" enum:"on,off" help:"on to call Draw only when someone looks, off to call it on every tick"`
}

// SkipDrawResult has the setting that is in force.
type SkipDrawResult struct {
	Reply
	SkipDraw bool `json:"skip_draw"`
}

func init() {
	catalog.Declare(catalog.Spec[SkipDraw, SkipDrawResult]{
		Doc: catalog.Doc{
			Name:    "skip_draw",
			Command: "skip-draw",
			Group:   catalog.GroupTime,
			Summary: "Call Draw only when someone looks, or on every tick again",
			Help: "It switches what the launch option skip_draw sets, from the next tick on. If Draw changes state,\n" +
				"that changes the run, so the switch is recorded.",
			Example: "ebipilot skip-draw on\n" +
				"ebipilot skip-draw off",
		},
		Traits: catalog.Traits{Recorded: true},
		Text:   skipDrawText,
	})
}

func skipDrawText(_ SkipDraw, r SkipDrawResult) string {
	if r.SkipDraw {
		return "OK: Draw is skipped until someone looks"
	}
	return "OK: Draw is called on every tick"
}
