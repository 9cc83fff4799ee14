package verbs_test

import (
	"encoding/json"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

func TestTickCostsHasOneTickOfEachGroup(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok(`step {"ticks": 29}`)
		raw, failure := f.call(`ebipilot.tick_costs {"since": 11, "limit": 4}`)
		var costs catalog.TickCostsResult
		if err := json.Unmarshal(raw, &costs); failure != nil || err != nil || len(costs.Ticks) != 4 {
			t.Fatalf("got %s, %v", raw, failure)
		}
		for i, cost := range costs.Ticks {
			if group := (cost.Tick - 11) / 5; cost.Tick < 11 || group != int64(i) {
				t.Errorf("group %d has tick %d", i, cost.Tick)
			}
		}
		f.ok(`ebipilot.tick_costs {"since": 99, "limit": 4}`, `"ticks":[]`)
	})
}
