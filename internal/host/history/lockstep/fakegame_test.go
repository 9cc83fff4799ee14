package lockstep

import (
	"context"
	"fmt"
	"hash/fnv"
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/history/diff"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
)

// span is the ticks from one to another. The zero value is none.
type span struct{ from, to int64 }

func from(tick int64) span { return span{from: tick, to: 1 << 60} }

func at(tick int64) span { return span{from: tick, to: tick} }

func (s span) has(tick int64) bool { return s.from <= tick && tick <= s.to }

// quirks says how a made-up run departs from the usual one.
type quirks struct {
	// score and pixel are true differences. stateHash and commands change only hashes.
	score, pixel, stateHash, commands span
	// library has a library's internals differ, and closure has the state hold something unreadable.
	library, closure span
	// random is where more random numbers have been taken.
	random span
	// sound is where the hash of the sound differs.
	sound span
	// endsAt is the run's last tick if that is not the script's, and dies has it end with no report.
	endsAt  int64
	dies    bool
	failure error
}

// world is a made-up game and script, whose times are only said and never taken.
type world struct {
	ticks              int64
	tickCost, hashCost time.Duration
	// quirks gives those of a run, by its index, in a play. Both count from 0.
	quirks func(play, run int) quirks
	// withoutDraw makes the last run one without Draw, which looks at the end.
	withoutDraw bool
	everyTick   bool
	builds      *Builds
	scope       diff.Scope
	progress    func(Progress)

	// These count the plays, and what run 1 did in all of them.
	plays, ticksPlayed, hashes, statesRead, renders int64
	comparison                                      *diff.Comparison
}

// inLastRun returns the quirks of a world in which only the third run has any, in every play.
func inLastRun(q quirks) func(play, run int) quirks {
	return func(_, run int) quirks {
		if run == 2 {
			return q
		}
		return quirks{}
	}
}

func (w *world) compare(ctx context.Context, t *testing.T) (Result, error) {
	t.Helper()
	var err error
	if w.comparison, err = diff.NewComparison(w.scope); err != nil {
		t.Fatal(err)
	}
	runs := []diff.Run{{Number: 1}, {Number: 2}, {Number: 3, WithoutDraw: w.withoutDraw}}
	play := func(_ context.Context, compare func([]Game) error) error {
		var games []Game
		for i, run := range runs {
			game := &fakeGame{world: w, run: run, request: trace.FirstRequest}
			if w.quirks != nil {
				game.quirks = w.quirks(int(w.plays), i)
			}
			games = append(games, game)
		}
		w.plays++
		return compare(games)
	}
	if w.progress == nil {
		w.progress = func(Progress) {}
	}
	return Compare(ctx, Options{
		Runs: runs, Play: play, Comparison: w.comparison, EveryTick: w.everyTick, Progress: w.progress, Builds: w.builds,
	})
}

// fakeGame does what it has been asked for when its reply is wanted.
type fakeGame struct {
	*world
	quirks  quirks
	run     diff.Run
	request trace.Request
	tick    int64
	over    bool
}

func (g *fakeGame) Send(request trace.Request) { g.request = request }

func (g *fakeGame) count(counter *int64) {
	if g.run.Number == 1 {
		*counter++
	}
}

func (g *fakeGame) Receive(ctx context.Context) (trace.Reply, error) {
	if ctx.Err() != nil {
		return trace.Reply{}, ctx.Err()
	}
	switch g.request.Ask {
	case trace.AskState:
		g.count(&g.statesRead)
		return trace.Reply{State: g.state(), Took: 200 * time.Millisecond}, nil
	case trace.AskPixels:
		g.count(&g.renders)
		return trace.Reply{Pixels: g.pixels(), Took: 20 * time.Millisecond}, nil
	case trace.AskNothing:
		return trace.Reply{}, nil
	default:
		return g.runTicks()
	}
}

func (g *fakeGame) runTicks() (trace.Reply, error) {
	if g.over {
		return trace.Reply{}, &Ended{Failure: g.quirks.failure}
	}
	last := g.ticks
	if g.quirks.endsAt != 0 {
		last = g.quirks.endsAt
	}
	var report trace.Report
	for nth := int64(1); nth <= g.request.Ticks; nth++ {
		if g.tick == last && g.quirks.dies {
			return trace.Reply{}, &Ended{Failure: g.quirks.failure, Unreported: true}
		}
		if g.tick == last {
			g.over = true
			report.Stop = trace.AfterScript
			report.Between = new(g.digest(true, &report))
			report.Between.Drawn = true
			break
		}
		g.tick++
		g.count(&g.ticksPlayed)
		report.Playing += g.tickCost
		report.Ticks = append(report.Ticks, g.digest(g.request.HashesState(nth), &report))
	}
	return trace.Reply{Report: report}, nil
}

func (g *fakeGame) digest(withState bool, report *trace.Report) trace.Digest {
	q := g.quirks
	d := trace.Digest{Tick: g.tick, Drawn: !g.run.WithoutDraw, Hashed: withState, Random: 7}
	d.Commands = hashOf(g.tick, q.pixel.has(g.tick), q.commands.has(g.tick))
	if q.random.has(g.tick) {
		d.Random++
		d.Takes++
	}
	d.Sound = hashOf(0, q.sound.has(g.tick), false)
	if withState {
		g.count(&g.hashes)
		report.Hashing += g.hashCost
		d.State = statetree.Hash{
			Game:     hashOf(g.tick, q.score.has(g.tick), q.stateHash.has(g.tick)),
			Library:  hashOf(0, q.library.has(g.tick), false),
			Coverage: hashOf(0, q.closure.has(g.tick), false),
		}
	}
	return d
}

func hashOf(tick int64, a, b bool) uint64 {
	hash := fnv.New64a()
	_, _ = fmt.Fprint(hash, tick, a, b)
	return hash.Sum64()
}

func (g *fakeGame) state() []byte {
	score := g.tick
	if g.quirks.score.has(g.tick) {
		score = 0
	}
	unread := "[]"
	if g.quirks.closure.has(g.tick) {
		unread = `[{"kind":"closure","path":"onWin","count":1}]`
	}
	return fmt.Appendf(nil, `{"":{"score":%d,"cache":{%q:%t}},%q:%s}`,
		score, statetree.LibraryMarker, g.quirks.library.has(g.tick), statetree.UnreadMember, unread)
}

func (g *fakeGame) pixels() trace.Pixels {
	picture := image.NewRGBA(image.Rect(0, 0, 8, 8))
	if g.quirks.pixel.has(g.tick) {
		picture.Set(2, 5, color.White)
	}
	return trace.PixelsOf(picture)
}
