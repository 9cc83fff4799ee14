package inspect

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestThinningKeepsATrackShortAndCoversEveryMark(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		last := 1 + random.Int64N(100_000)
		marks := make([]Mark, random.IntN(2000))
		for i := range marks {
			marks[i] = Mark{Tick: 1 + random.Int64N(last), Length: random.Int64N(30)}
		}
		kept := thin(append(slices.Clone(marks), Mark{Tick: last + 1}), last)
		count := 0
		for _, mark := range kept {
			count += 1 + mark.Others
		}
		if len(kept) > maxMarks || count != len(marks) {
			t.Fatalf("%d marks in %d ticks became %d, which stand for %d", len(marks), last, len(kept), count)
		}
		for _, mark := range marks {
			covers := func(k Mark) bool { return k.Tick <= mark.Tick && mark.Tick+mark.Length <= k.Tick+k.Length }
			if !slices.ContainsFunc(kept, covers) {
				t.Fatalf("nothing covers %+v", mark)
			}
		}
	}
}

func TestWhatBeganBeforeTheFirstTickIsOnTheTrack(t *testing.T) {
	if kept := thin([]Mark{{Text: "music"}}, 100); !slices.Equal(kept, []Mark{{Tick: 1, Text: "music"}}) {
		t.Errorf("got %+v", kept)
	}
}
