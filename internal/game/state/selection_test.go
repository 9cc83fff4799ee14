package state

import (
	"fmt"
	"testing"
)

func TestSelect(t *testing.T) {
	hp := []Path{mustPath("hp")}
	cases := []struct {
		path      string
		selection Selection
		// want has the value, the keys, and how many of the elements matched.
		want string
	}{
		{
			path:      "enemies",
			selection: Selection{Where: mustCondition("hp < 5")},
			want:      `[{"hp":3,"kind":"bat","world":{"$cycle":"."}}] [0] 1/3`,
		},
		{
			path:      "enemies",
			selection: Selection{Where: mustCondition("hp > score || it == nil"), Fields: hp},
			want:      `[{"hp":8},{"hp":null}] [1 2] 2/3`,
		},
		{
			path:      "enemies",
			selection: Selection{Fields: hp, Offset: 1, Limits: Limits{Items: 1}},
			want:      `[{"hp":8}] [1] 3/3`,
		},
		{
			path:      "enemies",
			selection: Selection{Offset: 9},
			want:      `[] [] 3/3`,
		},
		{
			path:      "byID",
			selection: Selection{Where: mustCondition(`contains(it, "t")`)},
			want:      `{"2":"two","10":"ten"} [2 10] 2/3`,
		},
		{
			path:      "byTile",
			selection: Selection{Where: mustCondition("key.hp == 2"), Fields: []Path{mustPath("key.hp")}},
			want:      `[{"key.hp":2}] [1] 1/2`,
		},
		{
			path:      "grid[1]",
			selection: Selection{Stats: true},
			want:      `{"count":2,"min":3,"max":4,"mean":3.5,"distinct":2,"values":{"3":1,"4":1}} [] 2/2`,
		},
		{
			path:      "enemies",
			selection: Selection{Stats: true, Where: mustCondition("hp > 5")},
			want: `{"hp":{"count":1,"min":8,"max":8,"mean":8,"distinct":1,"values":{"8":1}},` +
				`"kind":{"count":1,"distinct":1,"values":{"orc":1}}} [] 1/3`,
		},
	}
	for _, c := range cases {
		out, err := mustPath(c.path).Select(newWorld(), c.selection)
		got := fmt.Sprintf("%s %v %d/%d", out.Value, out.Keys, out.Matched, out.Total)
		if err != nil || got != c.want {
			t.Errorf("%s %+v:\n got %s, %v\nwant %s", c.path, c.selection, got, err, c.want)
		}
	}
}

func TestRefusedSelections(t *testing.T) {
	cases := []struct {
		path      string
		selection Selection
		want      string
	}{
		{path: "enemies", selection: Selection{Where: mustCondition("hpp < 5")}, want: `did you mean "hp"?`},
		{path: "enemies", selection: Selection{Fields: []Path{mustPath("knid")}}, want: `did you mean "kind"?`},
		{path: "score", selection: Selection{Stats: true}, want: `score is 7, not a list or a map`},
	}
	for _, c := range cases {
		if _, err := mustPath(c.path).Select(newWorld(), c.selection); !errorContains(err, c.want) {
			t.Errorf("%s %+v: got %v, want %s", c.path, c.selection, err, c.want)
		}
	}
}
