package e2e

import (
	"slices"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

func launchChance(t *testing.T, engine string, opts ...testkit.Option) *testkit.Game {
	t.Helper()
	return launchGame(t, engine, "chance", opts...)
}

func TestLookingChangesNothing(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		const ticks = 600
		unwatched := launchChance(t, engine)
		noError(t, unwatched.Step(ticks))
		want := outcomeOf(t, unwatched.Client())

		watched := launchChance(t, engine, testkit.WithSeed(1))
		for tick := range ticks {
			noError(t, watched.Step(1))
			if tick%7 == 0 {
				outcomeOf(t, watched.Client())
				call(t, watched.Client(), rpc.State{})
				call(t, watched.Client(), rpc.Screenshot{Base64: true, Stage: "final"})
			}
		}
		want.wantSame(t, "a tick at a time", outcomeOf(t, watched.Client()))

		// The third game has a window, and runs some of its ticks in real time.
		d := newDesktop(t)
		d.launch("--seed", "1", "--paused", gameBinary(t, engine, "chance"))
		call(t, d.game, rpc.Resume{})
		call(t, d.game, rpc.Delay{Ticks: 20})
		pausedAt := call(t, d.game, rpc.Pause{}).Tick
		call(t, d.game, rpc.Step{Ticks: ticks + 1 - pausedAt})
		want.wantSame(t, "in a window", outcomeOf(t, d.game))
	})
}

// varyingPaths are the chance game's fields that each hold one source of variation.
var varyingPaths = []string{"first", "roll", "order", "date", "loaded", "own"}

// varyingValues plays a new chance game for a while, and returns the JSON at each of varyingPaths.
func varyingValues(t *testing.T, seedOption testkit.Option) map[string]string {
	t.Helper()
	g := launchChance(t, newestEngine(t), seedOption)
	noError(t, g.Step(20))
	values := map[string]string{}
	for _, path := range varyingPaths {
		values[path] = string(call(t, g.Client(), rpc.State{Path: path}).Value)
	}
	return values
}

func TestSeedDecidesTheRun(t *testing.T) {
	t.Parallel()
	seven := varyingValues(t, testkit.WithSeed(7))
	sevenAgain := varyingValues(t, testkit.WithSeed(7))
	eight := varyingValues(t, testkit.WithSeed(8))
	for _, path := range varyingPaths {
		if seven[path] != sevenAgain[path] {
			t.Errorf("with one seed, %s was %.200s and %.200s", path, seven[path], sevenAgain[path])
		}
		if seven[path] == eight[path] {
			t.Errorf("%s does not depend on the seed", path)
		}
	}
}

func TestRunsWithoutASeedDiffer(t *testing.T) {
	t.Parallel()
	first := varyingValues(t, testkit.WithoutSeed())
	second := varyingValues(t, testkit.WithoutSeed())
	for _, path := range varyingPaths {
		// The game seeds its own generator from whole seconds, so two runs may share it.
		if first[path] == second[path] && path != "own" {
			t.Errorf("%s repeats without a seed", path)
		}
	}
}

func TestCryptoRandRepeatsOnlyOnRequest(t *testing.T) {
	t.Parallel()
	newSecret := func(opts ...testkit.Option) []int {
		opts = append(opts, testkit.WithArgs("-secret", "1"))
		g := launchChance(t, newestEngine(t), opts...)
		return readState[[]int](t, g, "vault.secret")
	}

	first := newSecret()
	second := newSecret()
	if slices.Equal(first, second) {
		t.Error("crypto/rand repeats without being asked to")
	}

	first = newSecret(testkit.WithSeedCrypto())
	second = newSecret(testkit.WithSeedCrypto())
	if !slices.Equal(first, second) {
		t.Error("crypto/rand does not repeat when it is asked to")
	}
}

func TestGameTimeFollowsTheTicks(t *testing.T) {
	onPlatforms(t, func(t *testing.T, on platform) {
		t.Run("timers", func(t *testing.T) {
			g := on.launch(t, "chance")
			noError(t, g.Step(59))
			// Package dice has slept for a millisecond in its init.
			noError(t, g.Expect("elapsed == 1001000000"))
			if !on.browser {
				noError(t, g.Expect("dice.Slept == 1000000"))
			}
			noError(t, g.Expect("ticked == 4 && beats == 10 && later == 5"))
		})

		t.Run("long sleeps", func(t *testing.T) {
			// The game sleeps once before RunGame, and once in its second tick.
			g := on.launch(t, "chance", testkit.WithArgs("-nap", "1h"))
			noError(t, g.Step(2))
			if napped := readState[time.Duration](t, g, "napped"); napped != time.Hour {
				t.Errorf("a sleep of an hour took %v", napped)
			}
			if elapsed := readState[time.Duration](t, g, "elapsed"); elapsed.Round(time.Second) != 2*time.Hour {
				t.Errorf("two sleeps of an hour took %v", elapsed)
			}
		})

		t.Run("real clock", func(t *testing.T) {
			before := time.Now()
			g := on.launch(t, "chance", testkit.WithRealClock())
			date := readState[time.Time](t, g, "date")
			if date.Before(before) || date.After(time.Now()) {
				t.Errorf("the game's date is %v", date)
			}
		})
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
	late := outcomeOf(t, g.Client())
	firstPID := g.PID()

	noError(t, g.RewindToTick(12))
	early.wantSame(t, "at a tick", outcomeOf(t, g.Client()))
	noError(t, g.Reset())
	start.wantSame(t, "after a reset", outcomeOf(t, g.Client()))
	noError(t, g.Rewind("mid"))
	noError(t, g.Step(30))
	late.wantSame(t, "going on from a checkpoint", outcomeOf(t, g.Client()))
	if g.PID() == firstPID || !processEnded(firstPID) {
		t.Errorf("process %d is still there", firstPID)
	}
	wantError(t, g.Rewind("mdi"), rpc.KindNotFound, `did you mean "mid"`)

	// A client that has only the game's socket finds the owner, and follows the game to its new process.
	c := must(rpc.Dial(g.SocketPath()))(t)
	rewound := call(t, c, rpc.Rewind{To: "mid"})
	status := call(t, c, rpc.Status{})
	if status.PID != rewound.PID || !rewound.Checked {
		t.Errorf("the client is with process %d after %+v", status.PID, rewound)
	}
	call(t, c, rpc.Expect{Condition: "x == 100"})
	noError(t, c.Close())
}

func TestGameTimeHasNoDataRace(t *testing.T) {
	t.Parallel()
	game := gameSource(t, newestEngine(t), "chance")
	g := launchTarget(t, game, testkit.WithRace(), testkit.WithArgs("-nap", "1s"))
	noError(t, g.HoldKey("D", 30))
	must(g.Screenshot())(t)
	noError(t, g.RewindToTick(25))
	noError(t, g.Shutdown())
}
