package loop_test

import (
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/fakeengine"
	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/internal/game/renderqueue"
	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/game/tasks"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// withRenderer gives the engine a renderer, and returns a function that reads pixels at some cost.
func (f *fixture) withRenderer() (read func(time.Duration)) {
	var rendering, reads atomic.Int64
	f.engine.Rendering = func() renderqueue.Stats {
		return renderqueue.Stats{Rendering: time.Duration(rendering.Load()), Reads: reads.Load()}
	}
	return func(cost time.Duration) {
		fakeengine.Advance(cost)
		rendering.Add(int64(cost))
		reads.Add(1)
	}
}

func (f *fixture) measures(t *testing.T, since int64) []loop.Measure {
	t.Helper()
	var measures []loop.Measure
	f.onLoop(t, func() { measures = f.loop.Measures(since) })
	return measures
}

func TestEachPartOfATickIsChargedWithItsTime(t *testing.T) {
	// Most of the quick ticks are not timed in detail.
	for _, unit := range []time.Duration{10 * time.Microsecond, time.Millisecond} {
		withFixture(t, func(t *testing.T, f *fixture) {
			const ticks = 300
			read := f.withRenderer()
			f.engine.TickCost = unit
			f.engine.Update = func(*virtual.Snapshot) error {
				fakeengine.Advance(2 * unit)
				return nil
			}
			f.engine.Draw = func() {
				fakeengine.Advance(3 * unit)
				read(4 * unit)
				scene.NewLayer(1, 1)
			}
			f.start(t)
			advance(time.Second)
			f.mustPerform(t, &tasks.Task{Poll: func(done int64) (bool, error) {
				fakeengine.Advance(unit)
				f.loop.Charge(loop.PartSound, func() { fakeengine.Advance(unit) })
				return done == ticks, nil
			}})
			advance(time.Second)
			f.onLoop(t, func() { read(time.Second) })

			measures := f.measures(t, 2)
			var want loop.Parts
			want[loop.PartEngine] = ticks * unit
			want[loop.PartAgent] = ticks * unit
			want[loop.PartSound] = ticks * unit
			want[loop.PartUpdate] = ticks * 2 * unit
			want[loop.PartDraw] = ticks * 3 * unit
			want[loop.PartRendering] = ticks * 4 * unit
			got := loop.SumParts(measures)
			wantEqual(t, "the total", got.Total(), want.Total())
			for part := range want {
				if (got[part] - want[part]).Abs() > want[part]/50 {
					t.Errorf("part %d took %v, want %v", part, got[part], want[part])
				}
			}
			last := measures[ticks-1]
			wantEqual(t, "the look after the last tick", last.Looks, time.Second)
			wantEqual(t, "its reads and images", [2]int64{last.Reads, last.Images}, [2]int64{1, 1})
		})
	}
}

func TestPartsAddUpToTheWallTime(t *testing.T) {
	for seed := range uint64(10) {
		withFixture(t, func(t *testing.T, f *fixture) {
			random := rand.New(rand.NewPCG(seed, 0))
			cost := func() time.Duration { return time.Microsecond << random.IntN(9) }
			read := f.withRenderer()
			f.options.SkipDraw = seed%2 == 1
			f.engine.TickCost = cost()
			f.engine.Update = func(*virtual.Snapshot) error {
				read(cost())
				return nil
			}
			f.engine.Draw = func() { fakeengine.Advance(cost()) }
			f.start(t)
			advance(time.Second)
			var wall time.Duration
			for range 5 {
				started := time.Now()
				f.mustPerform(t, runTicks(1+random.Int64N(200)))
				wall += time.Since(started)
				advance(time.Second)
			}
			parts := loop.SumParts(f.measures(t, 2))
			wantEqual(t, "the total", parts.Total(), wall)
		})
	}
}
