package script

import (
	"math"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

func TestCallsCountsThePassesOfRepeats(t *testing.T) {
	const text = `{"version": "1.0", "commands": [
		{"step": {}},
		{"repeat": {"times": 1000000000, "commands": [
			{"text": {}},
			{"repeat": {"times": 1000000000, "commands": [
				{"status": {}},
				{"repeat": {"times": 1000000000, "commands": [{"pause": {}}]}}
			]}}
		]}},
		{"screenshot": {}}
	]}`
	s, err := Parse("counts", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	type call struct {
		verb  string
		times int64
	}
	var got []call
	for params, times := range s.Calls() {
		got = append(got, call{catalog.Of(params).Name, times})
	}
	want := []call{{"step", 1}, {"text", 1e9}, {"status", 1e18}, {"pause", math.MaxInt64}, {"screenshot", 1}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
