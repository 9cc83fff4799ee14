package lockstep

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
)

// light is a game with quick ticks and a small state, and heavy one whose state takes 25 ticks to hash.
func light() *world {
	return &world{ticks: 5000, tickCost: 20 * time.Microsecond, hashCost: 10 * time.Microsecond}
}

func heavy() *world {
	return &world{ticks: 5000, tickCost: 2 * time.Millisecond, hashCost: 50 * time.Millisecond}
}

func (w *world) with(q quirks) *world {
	w.quirks = inLastRun(q)
	return w
}

func (w *world) agreement(t *testing.T) Tally {
	t.Helper()
	result, err := w.compare(t.Context(), t)
	if err != nil {
		t.Fatal(err)
	}
	if result.Difference != nil {
		t.Fatal(result.Difference.Failure())
	}
	return result.Tally
}

func (w *world) difference(t *testing.T) *rpc.Error {
	t.Helper()
	result, err := w.compare(t.Context(), t)
	if err != nil || result.Difference == nil {
		t.Fatalf("got %+v and %v, and no difference", result, err)
	}
	return result.Difference.Failure()
}

func want[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestACheapStateIsComparedOnEveryTickAndNothingIsRendered(t *testing.T) {
	w := light()
	want(t, "tally", w.agreement(t), Tally{Ticks: 5000, StateTicks: 5000})
	want(t, "plays, states read and renders", []int64{w.plays, w.statesRead, w.renders}, []int64{1, 1, 0})
}

func TestASlowStateIsSampledInAFractionOfThePlayingTime(t *testing.T) {
	w := heavy()
	tally := w.agreement(t)
	hashing := time.Duration(w.hashes) * w.hashCost
	playing := time.Duration(w.ticks) * w.tickCost
	if hashing > playing/4 || hashing < playing/10 {
		t.Errorf("hashing took %v and playing %v", hashing, playing)
	}
	if tally.StateTicks > w.hashes || tally.StateTicks < w.hashes-1 {
		t.Errorf("%d hashes are said to have covered %d ticks", w.hashes, tally.StateTicks)
	}
}

func TestEveryTickFindsWhatSamplingMisses(t *testing.T) {
	sampled := heavy().with(quirks{score: at(3002)})
	sampled.agreement(t)

	w := heavy().with(quirks{score: at(3002)})
	w.everyTick = true
	want(t, "tick", w.difference(t).Tick, 3002)
	want(t, "plays and ticks played", []int64{w.plays, w.ticksPlayed}, []int64{1, 3002})
}

func TestDifferencesAreWordedAtTheirFirstTick(t *testing.T) {
	failure := errors.New("step 1: the game panicked\nstack")
	for q, lines := range map[quirks]string{
		{score: from(777)}:                   "777:\n  score is 777 in run 1 and 0 in run 3",
		{score: from(5000)}:                  "5000:\n  score is 5000 in run 1 and 0 in run 3",
		{pixel: at(777)}:                     "777:\n  pixels differ in the 1x1 box at 2,5",
		{pixel: from(800), score: from(777)}: "777:\n  score is 777 in run 1 and 0 in run 3",
		{pixel: at(777), score: from(800)}:   "777:\n  pixels differ in the 1x1 box at 2,5",
		{endsAt: 777}:                        "778:\n  run 3 ended at tick 777, and the other went on",
		{endsAt: 5100}:                       "5001:\n  run 1 ended at tick 5000, and the other went on",
		{endsAt: 777, score: from(776)}:      "776:\n  score is 776 in run 1 and 0 in run 3",
		{pixel: from(777), score: from(777)}: "777:\n  score is 777 in run 1 and 0 in run 3\n" +
			"  pixels differ in the 1x1 box at 2,5",
		{endsAt: 777, dies: true, failure: failure}: "778:\n  run 3 ended at tick 777, and the other went on\n" +
			"  step 1: the game panicked",
	} {
		for _, w := range []*world{light(), heavy()} {
			got := w.with(q).difference(t).Message
			want(t, fmt.Sprintf("%+v, ticks of %v", q, w.tickCost), got, "run 3 first differs from run 1 at tick "+lines)
		}
	}
}

func TestTheRunsStopAtADifference(t *testing.T) {
	w := heavy().with(quirks{score: from(100)})
	want(t, "tick", w.difference(t).Tick, 100)
	if w.ticksPlayed > 600 {
		t.Errorf("%d ticks were played to find tick 100", w.ticksPlayed)
	}
}

func TestOtherCommandsWithTheSamePixelsAreNoFailure(t *testing.T) {
	once := light().with(quirks{commands: at(777)})
	want(t, "tally", once.agreement(t), Tally{Ticks: 5000, StateTicks: 5000, CommandsDiffered: 1, Rendered: 1})

	always := light().with(quirks{commands: from(1)})
	tally := always.agreement(t)
	want(t, "ticks with other commands", tally.CommandsDiffered, 5000)
	if always.plays != 1 || always.renders > 40 || tally.Rendered > always.renders {
		t.Errorf("%d plays rendered %d times, and said %d", always.plays, always.renders, tally.Rendered)
	}
}

func TestOtherHashesOfTheSameStateAreNoFailure(t *testing.T) {
	w := heavy().with(quirks{stateHash: from(1)})
	tally := w.agreement(t)
	if w.statesRead > 30 || tally.StateTicks > w.statesRead {
		t.Errorf("%d states were read, and %d ticks are said to be compared", w.statesRead, tally.StateTicks)
	}
}

func TestADifferenceThatAReplayLacksStillFails(t *testing.T) {
	w := heavy()
	w.quirks = func(play, run int) quirks {
		if play == 0 && run == 1 {
			return quirks{score: from(3001)}
		}
		return quirks{}
	}
	result, err := w.compare(t.Context(), t)
	d := result.Difference
	if err != nil || d == nil || d.Earliest > 3001 || d.Tick < 3001 || d.Tick-d.Earliest > 200 {
		t.Fatalf("got %+v and %v", d, err)
	}
	want(t, "message", d.Failure().Message, fmt.Sprintf(
		"run 2 first differs from run 1 between ticks %d and %d, and replays did not narrow that down; by then:\n"+
			"  score is %[2]d in run 1 and 0 in run 2", d.Earliest, d.Tick))
}

func TestAPassingSuspicionThatAReplayLacksIsNamed(t *testing.T) {
	w := light()
	w.quirks = func(play, run int) quirks {
		if play == 0 && run == 1 {
			return quirks{score: at(777)}
		}
		return quirks{}
	}
	want(t, "unconfirmed", w.agreement(t).Unconfirmed, []int64{777})
}

func TestWhatIsUnreadOrALibrarysOnOneTickIsKept(t *testing.T) {
	w := light()
	w.quirks = func(_, run int) quirks { return quirks{closure: at(900), library: at(777 * int64(run))} }
	w.agreement(t)
	want(t, "noted", w.comparison.Noted(), []string{"cache"})
	want(t, "uncompared", w.comparison.Uncompared(), []string{"onWin (closure)"})
}

func TestTheLastTicksOfGamesThatGoWithoutAWordAreCompared(t *testing.T) {
	w := light()
	w.quirks = func(int, int) quirks { return quirks{dies: true} }
	want(t, "tally", w.agreement(t), Tally{Ticks: 5000, StateTicks: 5000})

	w = light()
	w.quirks = func(_, run int) quirks { return quirks{dies: true, score: at(5000 * int64(run))} }
	want(t, "tick", w.difference(t).Tick, 5000)
}

func TestRunsThatAgreeFailAsTheirScriptDoes(t *testing.T) {
	failure := errors.New("step 2 failed")
	w := light()
	w.quirks = func(int, int) quirks { return quirks{failure: failure} }
	_, err := w.compare(t.Context(), t)
	want(t, "error", err, failure)

	w = light().with(quirks{failure: failure})
	w.withoutDraw = true
	_, err = w.compare(t.Context(), t)
	want(t, "error", fmt.Sprint(err), "only without Draw: step 2 failed")
}

func TestARunWithoutDraw(t *testing.T) {
	for q, lines := range map[quirks]string{
		{score: from(777)}:  "777:\n  score is 777 with Draw and 0 without",
		{random: from(777)}: "777:\n  the count of random numbers taken is 7 with Draw and 8 without",
		{pixel: from(777)}:  "5000:\n  pixels differ in the 1x1 box at 2,5",
	} {
		w := light().with(q)
		w.withoutDraw = true
		want(t, "message", w.difference(t).Message, "the run without Draw first differs from run 1 at tick "+lines)
	}
	// Among runs with Draw, random numbers count only by what they change.
	light().with(quirks{random: from(777)}).agreement(t)
}

func TestAnInterruptionSaysHowFarItGot(t *testing.T) {
	for stop, message := range map[Progress]string{
		{Tick: 50}:            "interrupted at tick 50, with no difference found so far",
		{Tick: 50, Replay: 1}: "interrupted; run 3 first differs from run 1 at or before tick 3",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		w := heavy().with(quirks{score: from(3001)})
		w.progress = func(p Progress) {
			if p == stop {
				cancel()
			}
		}
		_, err := w.compare(ctx, t)
		cancel()
		if e := rpc.AsError(err, rpc.KindIO); e.Kind != rpc.KindInterrupted || !strings.HasPrefix(e.Message, message) {
			t.Errorf("got %v, want %s", err, message)
		}
	}
}

// Whatever ticks and hashes cost, and whatever else differs harmlessly, sampling must give the answer of every tick.
func TestSamplingFindsTheFirstTickOfALastingDifference(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		ticks := 1 + r.Int64N(1500)
		maybe := func() span {
			if r.IntN(3) == 0 {
				return from(1 + r.Int64N(ticks))
			}
			return span{}
		}
		var all [3]quirks
		var onsets []int64
		for i := 1; i < len(all); i++ {
			all[i] = quirks{score: maybe(), pixel: maybe(), stateHash: maybe(), commands: maybe(), library: maybe()}
			onsets = append(onsets, all[i].score.from, all[i].pixel.from)
		}
		onsets = slices.DeleteFunc(onsets, func(tick int64) bool { return tick == 0 })
		w := &world{
			ticks:    ticks,
			tickCost: time.Microsecond << r.IntN(15),
			hashCost: time.Microsecond << r.IntN(20),
			quirks:   func(_, run int) quirks { return all[run] },
		}
		if len(onsets) == 0 {
			want(t, fmt.Sprint("ticks with seed ", seed), w.agreement(t).Ticks, ticks)
			continue
		}
		got := w.difference(t)
		if first := slices.Min(onsets); got.Tick != first || !strings.Contains(got.Message, " at tick ") {
			t.Errorf("seed %d: got %q, want tick %d", seed, got.Message, first)
		}
	}
}
