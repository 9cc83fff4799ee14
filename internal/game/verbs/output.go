package verbs

import (
	"fmt"

	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/protocol/hostfiles"
	"github.com/ebipilot/ebipilot/rpc"
)

// These verbs read what the game has put out. They do not need the game loop, so they
// work when it is stuck.
func init() {
	on(logs)
	on(listEvents)
}

func logs(g *Game, _ request, p rpc.Logs) (rpc.LogsResult, error) {
	if g.Process.Log == nil {
		const advice = `start it with "ebipilot launch"`
		return rpc.LogsResult{}, fmt.Errorf("this game's output is not kept (%w); %s", g.Process.LogErr, advice)
	}
	return hostfiles.ReadLog(g.Process.Log, g.Loop.Tick(), p)
}

func listEvents(g *Game, _ request, p rpc.Events) (rpc.EventsResult, error) {
	result := rpc.EventsResult{Reply: g.reply(), Events: []rpc.Event{}}
	emitted, dropped := registry.EventsSince(p.Since, p.Name)
	for _, event := range emitted {
		result.Events = append(result.Events, rpc.Event(event))
	}
	result.Dropped = dropped
	return result, nil
}
