package provenance_test

import (
	"strconv"
	"testing"

	"github.com/ebipilot/ebipilot/internal/game/provenance"
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// world is an alias, as paths do not look inside a type that is declared among the agent's packages.
type world = struct {
	pos   struct{ x, y int }
	items []int
	bag   map[string]int
}

func TestTheLastTickThatChangedAValue(t *testing.T) {
	tests := []struct {
		name, path string
		// script has what happens in some parts of ticks 1 to 4.
		script map[string]func(*world)
		want   string
	}{
		{name: "never", path: "pos", want: `null`},
		{
			name: "a later tick undoes its own change",
			path: "pos.x",
			script: map[string]func(*world){
				"2 Update": func(w *world) { w.pos.x = 1 },
				"2 Draw":   func(w *world) { w.pos.x = 2 },
				"3 Update": func(w *world) { w.pos.x = 9 },
				"3 Draw":   func(w *world) { w.pos.x = 2 },
			},
			want: `{"tick":2,"path":"pos.x","from":0,"to":2,"during":["Update","Draw"],"input":["2"]}`,
		},
		{
			name:   "the parts of a struct",
			path:   ".",
			script: map[string]func(*world){"4 Draw": func(w *world) { w.pos.y, w.items[1] = 5, 6 }},
			want:   `{"tick":4,"path":"items[1]","from":2,"to":6,"others":["pos.y"],"during":["Draw"],"input":["4"]}`,
		},
		{
			name:   "the length of a list",
			path:   "items",
			script: map[string]func(*world){"1 Update": func(w *world) { w.items = w.items[1:] }},
			want:   `{"tick":1,"path":"len(items)","from":2,"to":1,"during":["Update"],"input":["1"]}`,
		},
		{
			name:   "a key that goes",
			path:   "bag.gold",
			script: map[string]func(*world){"3 Update": func(w *world) { clear(w.bag) }},
			want:   `{"tick":3,"path":"bag.gold","from":7,"during":["Update"],"input":["3"]}`,
		},
	}
	for _, test := range tests {
		w := &world{items: []int{1, 2}, bag: map[string]int{"gold": 7}}
		path, err := state.ParsePath(test.path)
		if err != nil {
			t.Fatal(err)
		}
		var input string
		follower := provenance.NewFollower(w, path, 3, 0, func() []string { return []string{input} })
		for tick := 1; tick <= 4; tick++ {
			input = strconv.Itoa(tick)
			for _, part := range []string{"Update", "Draw"} {
				if change := test.script[input+" "+part]; change != nil {
					change(w)
				}
				follower.Observe(int64(tick), part)
			}
		}
		if got := string(words.JSONOrNil(follower.Changes().Last)); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}
