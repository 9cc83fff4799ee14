package web

import (
	"context"

	"github.com/ebipilot/ebipilot/internal/host/inspect"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// methods has all that the page can call. After a change here, "make page" rewrites page/src/methods.ts.
var methods = map[string]method{
	"project": onTab((*tab).project),
	"games":   onTab((*tab).listGames),
	"launch":  onTab((*tab).launch),
	"attach":  onTab((*tab).attach),
	"detach":  onTab((*tab).detach),
	"exit":    onTab((*tab).exit),

	"tests":         onTab((*tab).listTests),
	"run_tests":     onTab((*tab).runTests),
	"open_test":     onTab((*tab).openTest),
	"settle_golden": onTab((*tab).settleGolden),

	"comparisons": onTab((*tab).listComparisons),
	"compare":     onTab((*tab).compare),
	"searches":    onTab((*tab).listSearches),
	"explore":     onTab((*tab).explore),
	"open_case":   onTab((*tab).openCase),

	"health":      onView((*view).health),
	"frame":       onView((*view).frame),
	"logs":        onView((*view).logs),
	"press":       onView((*view).press),
	"release":     onView((*view).release),
	"release_all": onView((*view).releaseAll),
	"move":        onView((*view).move),
	"wheel":       verb[rpc.Wheel](),
	"pause":       verb[rpc.Pause](),
	"resume":      verb[rpc.Resume](),
	"step":        verb[rpc.Step](),
	"speed":       verb[rpc.Speed](),
	"reset":       verb[rpc.Restart](),

	"children":   onView((*view).children),
	"values":     onView((*view).values),
	"search":     onView((*view).search),
	"set":        onView((*view).set),
	"hover":      onView((*view).hover),
	"pick":       onView((*view).pick),
	"why":        viewerVerb[rpc.Why](),
	"tick_costs": viewerVerb[catalog.TickCosts](),

	"timeline":   onView((*view).timeline),
	"seek":       onView((*view).seek),
	"to_present": onView((*view).toPresent),
	"rewind":     verb[rpc.Rewind](),

	"expect":       viewerVerb[rpc.Expect](),
	"expect_value": onView((*view).expectValue),
	"add_golden":   onView((*view).addGolden),
	"draft":        onView((*view).draft),
	"save":         onView((*view).save),
	"save_go":      onView((*view).saveGo),

	"watch":       onView((*view).watch),
	"watch_state": onView((*view).watchState),
}

// verb returns the method that runs a verb of the catalogue on the tab's game.
func verb[P rpc.Request[R], R any]() method {
	return onView(func(v *view, ctx context.Context, params P) (R, error) { return session.Await(ctx, v.game, params) })
}

// viewerVerb is verb, but at the tick that the tab shows. In the past it refuses a verb that could change the game.
func viewerVerb[P rpc.Request[R], R any]() method {
	return onView(func(v *view, ctx context.Context, params P) (R, error) { return inspect.Call(ctx, v.viewer, params) })
}
