package e2e

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/statediff"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

func launchChance(t *testing.T, engine string, opts ...testkit.Option) *testkit.Game {
	t.Helper()
	return testkit.Launch(t, gameBinary(t, engine, "chance"), append([]testkit.Option{testkit.WithTimeout(testTimeout)}, opts...)...)
}

// outcome is all of a game's state, and its picture.
type outcome struct {
	state   []byte
	picture string
}

func outcomeOf(t *testing.T, c *rpc.Client) outcome {
	t.Helper()
	return outcome{call(t, c, catalog.Mark{State: true}).State, call(t, c, rpc.Screenshot{Base64: true}).Data}
}

func (o outcome) wantSame(t *testing.T, what string, other outcome) {
	t.Helper()
	if changes := statediff.Changes(o.state, other.state, 5); changes != nil || o.picture != other.picture {
		t.Errorf("%s: the state differs in %v; the picture is the same: %t", what, changes, o.picture == other.picture)
	}
}

func TestLookingChangesNothing(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		const ticks = 600
		whole := launchChance(t, engine)
		noError(t, whole.Step(ticks))
		want := outcomeOf(t, whole.Client())

		watched := launchChance(t, engine, testkit.WithSeed(1))
		for tick := range ticks {
			if noError(t, watched.Step(1)); tick%7 == 0 {
				outcomeOf(t, watched.Client())
				call(t, watched.Client(), rpc.State{})
				call(t, watched.Client(), rpc.Screenshot{Base64: true, Stage: "final"})
			}
		}
		want.wantSame(t, "a tick at a time", outcomeOf(t, watched.Client()))

		// Part of it runs in real time, in a window.
		d := newDesktop(t)
		d.launch("--seed", "1", "--paused", gameBinary(t, engine, "chance"))
		call(t, d.game, rpc.Resume{})
		call(t, d.game, rpc.Delay{Ticks: 20})
		call(t, d.game, rpc.Step{Ticks: ticks + 1 - call(t, d.game, rpc.Pause{}).Tick})
		want.wantSame(t, "in a window", outcomeOf(t, d.game))
	})
}

func TestSeedDecidesTheRun(t *testing.T) {
	t.Parallel()
	engine := newestEngine(t)
	paths := []string{"first", "roll", "order", "date", "loaded", "own"}
	values := func(opts ...testkit.Option) (list []string) {
		g := launchChance(t, engine, opts...)
		noError(t, g.Step(20))
		for _, path := range paths {
			list = append(list, string(call(t, g.Client(), rpc.State{Path: path}).Value))
		}
		return list
	}
	seven := values(testkit.WithSeed(7))
	if again := values(testkit.WithSeed(7)); !slices.Equal(seven, again) {
		t.Errorf("one seed gave %.200s and %.200s", seven, again)
	}
	eight, unseeded, unseededAgain := values(testkit.WithSeed(8)), values(testkit.WithoutSeed()), values(testkit.WithoutSeed())
	for i, path := range paths {
		if seven[i] == eight[i] {
			t.Errorf("%s does not depend on the seed", path)
		}
		// The last is seeded from whole seconds.
		if unseeded[i] == unseededAgain[i] && path != "own" {
			t.Errorf("%s repeats without a seed", path)
		}
	}

	secret := func(opts ...testkit.Option) []int {
		return readState[[]int](t, launchChance(t, engine, append(opts, testkit.WithArgs("-secret", "1"))...), "vault.secret")
	}
	actual, seeded := secret(), secret(testkit.WithSeedCrypto())
	if slices.Equal(actual, secret()) || !slices.Equal(seeded, secret(testkit.WithSeedCrypto())) {
		t.Error("crypto/rand must repeat when asked to, and only then")
	}
}

func TestGameTimeFollowsTheTicks(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		g := launchChance(t, engine)
		noError(t, g.Step(59))
		// The library's init has slept for a millisecond.
		noError(t, g.Expect("dice.Slept == 1000000 && elapsed == 1001000000 && ticked == 4 && beats == 10 && later == 5"))

		sleepy := launchChance(t, engine, testkit.WithArgs("-nap", "1h"))
		noError(t, sleepy.Step(2))
		if napped, elapsed := readState[time.Duration](t, sleepy, "napped"), readState[time.Duration](t, sleepy, "elapsed"); napped != time.Hour || elapsed.Round(time.Second) != 2*time.Hour {
			t.Errorf("a nap of an hour took %v, and two %v", napped, elapsed)
		}

		before := time.Now()
		date := readState[time.Time](t, launchChance(t, engine, testkit.WithRealClock()), "date")
		if date.Before(before) || date.After(time.Now()) {
			t.Errorf("with the real clock, the game's date is %v", date)
		}
	})
}

func TestTestkitGoesBack(t *testing.T) {
	t.Parallel()
	g := launchChance(t, newestEngine(t))
	start := outcomeOf(t, g.Client())
	noError(t, g.HoldKey("D", 10))
	early := outcomeOf(t, g.Client())
	// The rest of this hold lies beyond the checkpoint.
	call(t, g.Client(), rpc.Input{Key: "D", DurationTicks: 20, Async: true})
	noError(t, g.Step(5))
	noError(t, g.Set("x", 100))
	noError(t, g.Checkpoint("mid"))
	noError(t, g.Step(30))
	noError(t, g.Expect("x == 115"))
	late, pid := outcomeOf(t, g.Client()), g.PID()

	noError(t, g.RewindToTick(12))
	early.wantSame(t, "at a tick", outcomeOf(t, g.Client()))
	noError(t, g.Reset())
	start.wantSame(t, "after a reset", outcomeOf(t, g.Client()))
	noError(t, g.Rewind("mid"))
	noError(t, g.Step(30))
	late.wantSame(t, "going on from a checkpoint", outcomeOf(t, g.Client()))
	if g.PID() == pid || !processEnded(pid) {
		t.Errorf("process %d is still there", pid)
	}
	wantError(t, g.Rewind("mdi"), rpc.KindNotFound, `did you mean "mid"`)

	// A client that only has the game's socket finds the owner, and follows too.
	c := must(rpc.Dial(g.SocketPath()))(t)
	if moved := call(t, c, rpc.Rewind{To: "mid"}); call(t, c, rpc.Status{}).PID != moved.PID || !moved.Checked {
		t.Errorf("the client is not with %+v", moved)
	}
	call(t, c, rpc.Expect{Condition: "x == 100"})
	noError(t, c.Close())
}

func TestGameTimeHasNoDataRace(t *testing.T) {
	t.Parallel()
	g := testkit.Launch(t, filepath.Join(gamesModule(t, newestEngine(t)), "chance"), testkit.WithRace(), testkit.WithTimeout(testTimeout),
		testkit.WithArgs("-nap", "1s"))
	noError(t, g.HoldKey("D", 30))
	must(g.Screenshot())(t)
	noError(t, g.RewindToTick(25))
	noError(t, g.Shutdown())
}
