package statetree

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

func TestRowsOfAStruct(t *testing.T) {
	labels := Labels{
		At:        expr.Path{}.Child("g"),
		Types:     map[string]string{"g.scene": "a.Title"},
		Constants: map[string]string{"g.mode": "Playing"},
	}
	value := `{"mode":1,"id":9007199254740993,"fire ball":"hot","none":null,"scene":{"n":2},"empty":[],"few":[1,2],` +
		`"pair":[{"$more":2},{"$more":2}],"many":[{"$more":2},{"$more":2},{"$more":98}],"font":{"$folded":"a.Font"},` +
		`"image":{"$opaque":"ebiten.Image"},"$more":7}`
	want := []Row{
		{Name: "mode", Path: "g.mode", Text: "1 (Playing)", Literal: "1"},
		{Name: "id", Path: "g.id", Text: "9007199254740993", Literal: "9007199254740993"},
		{Name: "fire ball", Path: `g["fire ball"]`, Text: `"hot"`, Literal: `"hot"`},
		{Name: "none", Path: "g.none", Text: "null"},
		{Name: "scene", Path: "g.scene", Text: "a.Title {n: 2}", Opens: true},
		{Name: "empty", Path: "g.empty", Text: "[]"},
		{Name: "few", Path: "g.few", Text: "[1, 2]", Opens: true},
		{Name: "pair", Path: "g.pair", Text: "2 elements", Opens: true},
		{Name: "many", Path: "g.many", Text: "100 elements", Opens: true},
		{Name: "font", Path: "g.font", Text: "<a.Font …>", Opens: true},
		{Name: "image", Path: "g.image", Text: "<ebiten.Image>"},
	}
	if rows, more := labels.Rows(json.RawMessage(value), 2); !slices.Equal(rows, want) || more != 7 {
		t.Errorf("got %d more than\n%v\nwant\n%v", more, rows, want)
	}
}

func TestRowsOfASelectionHaveTheirOwnIndexes(t *testing.T) {
	labels := Labels{At: expr.Path{}.Child("all"), Keys: []string{"100", "101"}}
	rows, _ := labels.Rows(json.RawMessage(`[true,false]`), 2)
	if want := (Row{Name: "[101]", Path: "all[101]", Text: "false", Literal: "false"}); len(rows) != 2 || rows[1] != want {
		t.Errorf("got %v", rows)
	}
}
