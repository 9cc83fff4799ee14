package history

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/rpc"
)

const tickCondition = "tick == "

// addRandomChecks adds checks that hold on one tick each, and returns how many. Some waits overlap.
func addRandomChecks(t *testing.T, j *journal.Journal, random *rand.Rand) int {
	t.Helper()
	const count = 20
	for range count {
		end := firstTick + random.Int64N(j.Tick)
		condition := fmt.Sprint(tickCondition, end)
		var params catalog.Params = rpc.Expect{Condition: condition}
		var ticks int64
		if random.IntN(2) == 0 {
			params = rpc.Wait{Condition: condition}
			ticks = random.Int64N(min(end, 30))
		}
		call, err := journal.CallOf(params)
		if err != nil {
			t.Fatal(err)
		}
		j.Entries = append(j.Entries, journal.Entry{Tick: end, Check: &journal.Check{Call: call, Ticks: ticks}})
	}
	slices.SortStableFunc(j.Entries, func(a, b journal.Entry) int { return cmp.Compare(a.Tick, b.Tick) })
	return count
}

// playWithChecks plays steps, and returns how many of them were checks that held.
func playWithChecks(game *fakeGame, steps []catalog.Params) (held int) {
	ticksTo := func(condition string) int64 {
		tick, _ := strconv.Atoi(strings.TrimPrefix(condition, tickCondition))
		return int64(tick - firstTick - len(game.frames))
	}
	for _, step := range steps {
		switch check := step.(type) {
		case rpc.Expect:
			if ticksTo(check.Condition) == 0 {
				held++
			}
		case rpc.Wait:
			if ticks := ticksTo(check.Condition); ticks >= 0 {
				game.do(rpc.Delay{Ticks: ticks})
				held++
			}
		default:
			game.do(step)
		}
	}
	return held
}

func TestChecksKeepTheirTicksAndMoveNoInput(t *testing.T) {
	for seed := range uint64(60) {
		j, wantFrames := randomJournal(t, seed, false)
		checks := addRandomChecks(t, &j, rand.New(rand.NewPCG(seed, 1)))
		recording := &Recording{transcript: mustTranscribe(t, j)}

		game := &fakeGame{t: t}
		if held := playWithChecks(game, recording.WithChecks().Steps()); held != checks {
			t.Errorf("seed %d: %d of %d checks held", seed, held, checks)
		}
		if !reflect.DeepEqual(game.frames, wantFrames) {
			t.Errorf("seed %d: the checks have changed the input", seed)
		}
		if held := playWithChecks(&fakeGame{t: t}, recording.Steps()); held != 0 {
			t.Errorf("seed %d: a plain recording has %d checks", seed, held)
		}
	}
}
