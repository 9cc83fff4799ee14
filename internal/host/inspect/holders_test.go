package inspect

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/rpc"
)

func TestWhatAnImageBelongsTo(t *testing.T) {
	holders := map[string]string{
		"tile":                     "tile",
		"frames[2]":                "frames[2]",
		"player.sprite":            "player",
		"player.frames[1][2]":      "player",
		"foes[3].image":            "foes[3]",
		"foes[3].sprite.frames[0]": "foes[3]",
		"cells[3][4].image":        "cells[3][4]",
		"scenes[1].hud.bar.image":  "scenes[1].hud.bar",
	}
	for image, want := range holders {
		path, err := expr.ParsePath(image)
		noError(t, err)
		if got := holderOf(path).String(); got != want {
			t.Errorf("%s belongs to %s, want %s", image, got, want)
		}
	}
}

func TestTheHoldersOfASharedImageAreChosenByTheirPositions(t *testing.T) {
	values := map[string]string{
		"assets":  `{"bat": {"$opaque": "ebiten.Image"}}`,
		"bats[0]": `{"x": 10, "y": 10}`,
		"bats[1]": `{"body": {"X": 17.5, "Y": 18}}`,
		"bats[2]": `{"x": 10, "y": 900}`,
	}
	game := fakeGame(func(params rpc.Params) any {
		if read, isState := params.(rpc.State); isState {
			return rpc.StateResult{Value: json.RawMessage(values[read.Path])}
		}
		return catalog.ImagePathsResult{Paths: []string{"assets.bat", "bats[0].image", "bats[1].image", "bats[2].image"}}
	})
	at := func(x, y int) rpc.Box { return rpc.Box{X: x, Y: y, Width: 16, Height: 16} }
	tests := []struct {
		onScreen, onTarget rpc.Box
		want               []string
	}{
		{onScreen: at(10, 10), onTarget: at(10, 10), want: []string{"bats[1]", "bats[0]"}},
		{onScreen: at(10, 100), onTarget: at(10, 900), want: []string{"bats[2]"}},
		{onScreen: at(50, 50), onTarget: at(50, 50), want: []string{"assets", "bats[0]", "bats[1]", "bats[2]"}},
	}
	for _, test := range tests {
		draw := Thing{Box: test.onScreen, Name: "assets.bat", onTarget: test.onTarget}
		if got := holdersOf(t.Context(), game, draw); !slices.Equal(got, test.want) {
			t.Errorf("at %v: got %v, want %v", test.onScreen, got, test.want)
		}
	}
}
