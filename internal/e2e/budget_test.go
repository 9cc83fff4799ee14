package e2e

import (
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

func TestBudgetCountsWhatTheGameDoes(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		const ticks = 30
		measure := func(options ...testkit.Option) rpc.Usage {
			g := launchGame(t, engine, "trails", options...)
			noError(t, g.Step(9))
			return must(g.Budget(rpc.Budget{Ticks: ticks}))(t)
		}
		plain := measure()
		if got := measure(testkit.WithSkipDraw()); got.Draws != plain.Draws || got.DrawCalls != plain.DrawCalls ||
			got.Allocations != plain.Allocations {
			t.Errorf("skipping Draw gives\n%+v, not\n%+v", got, plain)
		}

		littered := measure(testkit.WithArgs("-litter"))
		if more := littered.Allocations.Total - plain.Allocations.Total; more != 4*ticks {
			t.Errorf("four more allocations in each of %d ticks count as %d", ticks, more)
		}

		g := launchGame(t, engine, "trails")
		noError(t, g.Step(9))
		first := must(g.Budget(rpc.Budget{Ticks: 1}))(t)
		second := must(g.Budget(rpc.Budget{Ticks: 1}))(t)
		if grown := second.TextureBytes.Max - first.TextureBytes.Max; grown != 4*256*256 {
			t.Errorf("an image of 256x256 that is never deallocated adds %d bytes", grown)
		}
		// From tick 99 to tick 100 the text gets one more letter, which is batched with the others.
		noError(t, g.Step(86))
		short := must(g.Budget(rpc.Budget{Ticks: 1}))(t)
		long := must(g.Budget(rpc.Budget{Ticks: 1}))(t)
		if long.Draws.Max != short.Draws.Max+1 || long.DrawCalls.Max != short.DrawCalls.Max {
			t.Errorf("one more letter changes\n%+v to\n%+v", short, long)
		}
	})
}

func TestBudgetDependsOnNeitherLooksNorRenderingNorTheCollector(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		const rounds, ticks = 5, 20
		quiet := launchGame(t, engine, "painter", testkit.WithSeed(3), testkit.WithEnv("GOGC", "off"))
		noError(t, quiet.Step(rounds*ticks))
		want := must(quiet.Budget(rpc.Budget{}))(t)
		if want.Ticks != rounds*ticks+1 || want.DrawCalls.Total >= want.Draws.Total || want.Allocations.Total == 0 {
			t.Fatalf("the figures are %+v", want)
		}

		busy := launchGame(t, engine, "painter", testkit.WithSeed(3), testkit.WithEnv("GOGC", "5"),
			testkit.WithRenderAll())
		for range rounds {
			noError(t, busy.Step(ticks))
			call(t, busy.Client(), rpc.Screenshot{Base64: true, Stage: "final"})
			call(t, busy.Client(), rpc.Screenshot{Base64: true, Quick: true})
			call(t, busy.Client(), rpc.State{})
		}
		if got := must(busy.Budget(rpc.Budget{}))(t); got != want {
			t.Errorf("the figures are\n%+v, not\n%+v", got, want)
		}
	})
}
