package progress

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
)

func wantDescription(t *testing.T, board *Board, want string) {
	t.Helper()
	if got := board.Describe(t.Context()); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPartsFollowTheirActivity(t *testing.T) {
	var board Board
	job, endJob := Begin(board.Context(t.Context()), Text("verify"))
	first, endFirst := Begin(job, Text("run 1"))
	_, endTicks := Begin(first, Text("tick 5"))
	nameless, _ := Begin(job, Text(""))
	Begin(nameless, Text("run 2"))
	wantDescription(t, &board, "verify: run 1: tick 5; run 2")
	endTicks()
	endFirst()
	wantDescription(t, &board, "verify: run 2")
	endJob()
	wantDescription(t, &board, "")
}

func TestManyPartsAreCutShort(t *testing.T) {
	var board Board
	for _, text := range []string{"a", "a", "b", "c", "d", "e"} {
		Begin(board.Context(t.Context()), Text(text))
	}
	wantDescription(t, &board, "a; b; c; …")
}

func TestASummaryHidesItsPartsOnceItHasAText(t *testing.T) {
	var board Board
	summary := ""
	job, _ := BeginSummary(board.Context(t.Context()), func(context.Context) string { return summary })
	Begin(job, Text("building"))
	wantDescription(t, &board, "building")
	summary = "3 runs"
	wantDescription(t, &board, "3 runs")
}

func TestWithoutABoardNothingIsKept(t *testing.T) {
	ctx, end := Begin(t.Context(), Text("building"))
	end()
	if Wanted(ctx) {
		t.Error("the context has a board")
	}
}

func TestOnlyWhatIsUnderWayIsDescribed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var board Board
	var names []string
	var ends []func()
	for i := range 500 {
		if len(names) < maxSideBySide && random.IntN(2) == 0 {
			_, end := Begin(board.Context(t.Context()), Text(fmt.Sprint(i)))
			names = append(names, fmt.Sprint(i))
			ends = append(ends, end)
		} else if len(names) > 0 {
			which := random.IntN(len(names))
			ends[which]()
			names = slices.Delete(names, which, which+1)
			ends = slices.Delete(ends, which, which+1)
		}
		wantDescription(t, &board, strings.Join(names, "; "))
	}
}

func TestFollowKeepsItsPace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var board Board
		Begin(board.Context(t.Context()), Text("building"))
		var shown []string
		stop := board.Follow(Pace{First: Slow, Every: 10 * time.Second}, func(text string, elapsed time.Duration) {
			shown = append(shown, fmt.Sprint(elapsed, " ", text))
		})
		// The clock is synctest's, so this takes no time.
		time.Sleep(15 * time.Second)
		stop()
		time.Sleep(time.Minute)
		if want := []string{"2s building", "12s building"}; !slices.Equal(shown, want) {
			t.Errorf("got %q, want %q", shown, want)
		}
	})
}

func TestAJobIsTimedFromItsOwnStart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var board Board
		var shown []string
		stop := board.Follow(Pace{First: Slow, Every: time.Second, PerJob: true}, func(text string, elapsed time.Duration) {
			if text != "" {
				shown = append(shown, fmt.Sprint(elapsed, " ", text))
			}
		})
		// The clock is synctest's, so this takes no time.
		time.Sleep(time.Hour + 500*time.Millisecond)
		Begin(board.Context(t.Context()), Text("building"))
		time.Sleep(3 * time.Second)
		stop()
		if want := []string{"2.5s building"}; !slices.Equal(shown, want) {
			t.Errorf("got %q, want %q", shown, want)
		}
	})
}

func TestStopEndsADescriptionThatIsWaiting(t *testing.T) {
	var board Board
	asked := make(chan struct{})
	Begin(board.Context(t.Context()), func(ctx context.Context) string {
		close(asked)
		<-ctx.Done()
		return "late"
	})
	stop := board.Follow(Pace{}, func(text string, _ time.Duration) { t.Errorf("%q was shown", text) })
	<-asked
	stop()
}

func TestTicksAreDescribed(t *testing.T) {
	at := func(tick int64) rpc.StatusResult { return rpc.StatusResult{Reply: rpc.Reply{Tick: tick}} }
	stalled := rpc.StatusResult{Phase: rpc.Stalled, Problem: "Update has not returned"}
	rendering := at(15)
	rendering.Rendering = &rpc.Progress{Done: 3, Total: 14}
	for _, test := range []struct {
		ticks   Ticks
		status  rpc.StatusResult
		elapsed time.Duration
		want    string
	}{
		{Ticks{From: 1, Count: 1000}, at(301), 2 * time.Second, "tick 301, 300 of 1000 ticks, 150 ticks/s, 5s left"},
		{Ticks{From: 1, Count: 1000}, at(301), time.Millisecond, "tick 301, 300 of 1000 ticks"},
		{Ticks{From: 1, Count: 10}, at(1), time.Minute, "tick 1, 0 of 10 ticks"},
		{Ticks{From: 1, Count: 10}, at(21), 2 * time.Second, "tick 21, 10 of 10 ticks, 10 ticks/s"},
		{Ticks{From: 10}, at(15), 2 * time.Second, "tick 15, after 5 ticks, 2.5 ticks/s"},
		{Ticks{}, at(15), time.Minute, "tick 15"},
		{Ticks{}, rendering, time.Minute, "tick 15, with 3 of 14 frames rendered"},
		{Ticks{From: 1, Count: 10}, stalled, time.Minute, "Update has not returned"},
	} {
		if got := test.ticks.describe(test.status, test.elapsed); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
