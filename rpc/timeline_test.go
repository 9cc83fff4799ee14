package rpc

import (
	"encoding/json"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// BenchmarkTimeline is what 1,000 inputs cost between a client and the game.
func BenchmarkTimeline(b *testing.B) {
	var line Timeline
	for at := range int64(1000) {
		line.Events = append(line.Events, Scheduled{At: at, Input: Input{Key: "Right", DurationTicks: 1}})
	}
	verb := catalog.Of(line)
	for b.Loop() {
		fields, err := verb.Encode(line)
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
