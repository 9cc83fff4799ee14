package verbs

import (
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/rpc"
)

func init() {
	on(entities)
}

func entities(g *Game, r request, p rpc.Entities) (rpc.EntitiesResult, error) {
	selection := state.Selection{
		Fields: parsePaths(p.Fields),
		Offset: p.Offset,
		Limits: state.Limits{Depth: p.Depth, Items: p.Limit},
	}
	if p.Where != "" {
		// The verb has checked the condition.
		selection.Where, _ = state.ParseCondition(p.Where)
	}
	return read(g, r, func() (rpc.EntitiesResult, error) {
		found, err := state.SelectEntities(g.Root, p.With, selection)
		if err != nil {
			return rpc.EntitiesResult{}, stateError(err)
		}
		return rpc.EntitiesResult{
			Reply:      g.reply(),
			Matched:    found.Matched,
			Paths:      append([]string{}, found.Keys...),
			Entities:   found.Value,
			Components: found.Counts,
			Truncated:  found.Cut,
		}, nil
	})
}
