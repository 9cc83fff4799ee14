package rpc

import (
	"encoding/json"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// BenchmarkTimeline measures encoding 1,000 inputs in a client and decoding them in the game.
func BenchmarkTimeline(b *testing.B) {
	var timeline Timeline
	for at := range int64(1000) {
		timeline.Events = append(timeline.Events, Scheduled{At: at, Input: Input{Key: "Right", DurationTicks: 1}})
	}
	verb := catalog.Of(timeline)
	for b.Loop() {
		fields, err := verb.Encode(timeline)
		if err != nil {
			b.Fatal(err)
		}
		encoded, _ := json.Marshal(fields)
		members, _ := catalog.Members(encoded)
		if _, err := verb.Decode(members); err != nil {
			b.Fatal(err)
		}
	}
}
