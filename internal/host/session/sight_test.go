package session

import (
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/rpc"
)

func TestWhatAStepSees(t *testing.T) {
	named := expr.Names{"won": `text("You win")`}
	tap := rpc.Scheduled{Input: rpc.Input{Key: "Space"}}
	click := rpc.Scheduled{Input: rpc.Mouse{Sprite: "gear"}}
	tests := []struct {
		params rpc.Params
		want   catalog.Sight
	}{
		{rpc.Step{Ticks: 1}, catalog.SeesNothing},
		{rpc.Mouse{Button: "left"}, catalog.SeesNothing},
		{rpc.Timeline{Events: rpc.Schedule{tap}}, catalog.SeesNothing},
		{rpc.Expect{Condition: `text == "text()"`}, catalog.SeesNothing},
		{rpc.Wait{Changed: "score"}, catalog.SeesNothing},
		{rpc.Text{}, catalog.SeesScene},
		{rpc.Expect{Condition: `score > 1 && !text("Game over")`}, catalog.SeesScene},
		{rpc.Wait{Condition: "won"}, catalog.SeesScene},
		{rpc.Wait{Condition: `won || sprite("gear")`}, catalog.SeesPixels},
		{rpc.Mouse{Text: "Play"}, catalog.SeesPixels},
		{rpc.Touch{Image: "gear.png"}, catalog.SeesPixels},
		{rpc.Timeline{Events: rpc.Schedule{click, tap}}, catalog.SeesPixels},
		{rpc.Golden{}, catalog.SeesPixels},
		{rpc.Golden{Text: true}, catalog.SeesScene},
		{rpc.Golden{State: []string{"score"}}, catalog.SeesNothing},
		{rpc.Perf{}, catalog.SeesPixels},
		{rpc.Budget{}, catalog.SeesPixels},
	}
	for _, test := range tests {
		if got := sightOf(test.params, named); got != test.want {
			t.Errorf("%T%+v sees %d, not %d", test.params, test.params, got, test.want)
		}
	}
}
