package inspect

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

func drawOf(source, file string, side int) rpc.Draw {
	return rpc.Draw{Kind: "image", Source: source, File: file, Screen: &rpc.Box{Width: side, Height: side}}
}

// gameShowing has a screen of 100 by 100, with some text and draws under every pixel.
func gameShowing(texts []rpc.Label, draws ...rpc.Draw) fakeGame {
	values := map[string]string{
		"HP 12/30": `[]`,
		"12":       `[{"path": "foes[2].hp", "value": 12}, {"path": "x", "value": 120}, {"path": "hp", "value": 12}]`,
		"30":       `[{"path": "rules.max", "value": "30"}]`,
	}
	return func(params rpc.Params) any {
		switch p := params.(type) {
		case rpc.Text:
			return rpc.TextResult{Texts: texts}
		case rpc.Scene:
			return rpc.SceneResult{Total: len(draws), Draws: draws[p.Offset:min(p.Offset+p.Limit, len(draws))]}
		case rpc.State:
			return rpc.StateResult{Value: json.RawMessage(values[p.Find])}
		case catalog.LocatorAt, catalog.ImagePaths:
			return rpc.Errorf(rpc.KindMismatch, "an older release")
		default:
			return rpc.StatusResult{Screen: rpc.Size{Width: 100, Height: 100}}
		}
	}
}

func TestPickingADraw(t *testing.T) {
	tile := drawOf("tile", "", 8)
	world := drawOf("world", "", 100)
	hero := drawOf("heroes[0].image", "hero.png", 16)
	tests := []struct {
		draws   []rpc.Draw
		name    string
		related []string
	}{
		{draws: []rpc.Draw{tile, hero, world}, name: hero.Source, related: []string{"heroes[0]"}},
		{draws: append(slices.Repeat([]rpc.Draw{hero}, maxDraws), tile), name: "tile", related: []string{"tile"}},
		{draws: []rpc.Draw{drawOf("sky", "", 100), world}, name: "world", related: []string{"world"}},
		{draws: []rpc.Draw{drawOf("gear.png", "gear.png", 8)}, name: "gear.png"},
		{draws: []rpc.Draw{drawOf("#1 (8x8)", "", 8)}},
	}
	for _, test := range tests {
		picked, err := Pick(t.Context(), gameShowing(nil, test.draws...), Position{})
		noError(t, err)
		hasName := test.name != ""
		isRight := picked.Thing.Name == test.name && slices.Equal(picked.Related, test.related)
		if !isRight || (picked.Condition != "") != hasName {
			t.Errorf("want %s: got %+v, %+v", test.name, picked.Thing, picked)
		}
	}
}

func TestPickingTextFindsTheValuesThatItShows(t *testing.T) {
	picked, err := Pick(t.Context(), gameShowing([]rpc.Label{{Text: "HP 12/30"}}, drawOf("panel", "", 8)), Position{})
	noError(t, err)
	if picked.Condition != `text("HP 12/30")` || !slices.Equal(picked.Related, []string{"hp", "rules.max", "foes[2].hp"}) {
		t.Errorf("got %+v", picked)
	}
}

func TestPickingNothing(t *testing.T) {
	if picked, err := Pick(t.Context(), gameShowing(nil), Position{}); err != nil || picked.Thing != nil {
		t.Errorf("got %+v, %v", picked, err)
	}
}
