package e2e

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

// legTicks is how long one leg of the wanderer's route is.
const legTicks = 60

// sight is what a game shows at the end of a leg.
type sight struct {
	sum    uint64
	pixels []byte
}

func needSnapshots(t testing.TB) {
	t.Helper()
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("snapshots need Linux on amd64")
	}
}

func launchWanderer(t *testing.T, engine, snapshots string) *testkit.Game {
	t.Helper()
	return launchGame(t, engine, "wanderer",
		testkit.WithEnv(handoff.EnvSnapshots, snapshots),
		testkit.WithDir(t.TempDir()),
		testkit.WithArgs("-collect", "50"))
}

// playLeg plays a leg, whose input depends only on its number.
func playLeg(t *testing.T, g *testkit.Game, leg int) {
	t.Helper()
	keys := []string{"D", "S", "D"}
	held := int64(1 + leg%7)
	noError(t, g.HoldKey(keys[leg%len(keys)], held))
	noError(t, g.Step(legTicks-held-1))
}

func look(t *testing.T, g *testkit.Game) sight {
	t.Helper()
	return sight{sum: readState[uint64](t, g, "sum"), pixels: must(g.Screenshot())(t).Pix}
}

// checkRestores goes back and forth along a route, and compares what it sees with a game that has no snapshots.
func checkRestores(t *testing.T, engine string, legs, restores int) {
	plain := launchWanderer(t, engine, "0")
	sights := []sight{look(t, plain)}
	for leg := range legs {
		playLeg(t, plain, leg)
		sights = append(sights, look(t, plain))
	}
	noError(t, plain.Shutdown())

	g := launchWanderer(t, engine, "1")
	first := fmt.Sprint("started as pid ", g.PID())
	random := rand.New(rand.NewPCG(1, 2))
	noError(t, g.Checkpoint("leg0"))
	named := []int{0}
	at := 0
	for restore := range restores {
		// Drawing that nobody has looked at waits in a file, so several legs go by unseen.
		for goal := min(at+1+random.IntN(5), legs); at < goal; at++ {
			playLeg(t, g, at)
		}
		noError(t, g.Checkpoint(fmt.Sprint("leg", at)))
		named = append(named, at)
		wantSight(t, restore, look(t, g), sights[at])

		if random.IntN(2) == 0 {
			at = named[random.IntN(len(named))]
			noError(t, g.Rewind(fmt.Sprint("leg", at)))
		} else {
			back := 1 + random.IntN(min(at, 3))
			at -= back
			noError(t, g.StepBack(int64(back*legTicks)))
		}
		if random.IntN(2) == 0 {
			wantSight(t, restore, look(t, g), sights[at])
		}
		if lines := call(t, g.Client(), rpc.Logs{}).Lines; lines[0].Text != first {
			t.Fatalf("restore %d was a replay: %+v", restore, call(t, g.Client(), rpc.Status{}).Snapshots)
		}
	}
}

func wantSight(t *testing.T, restore int, got, want sight) {
	t.Helper()
	if samePixels := bytes.Equal(got.pixels, want.pixels); got.sum != want.sum || !samePixels {
		t.Fatalf("around restore %d the sum is %d, want %d; same pixels: %v", restore, got.sum, want.sum, samePixels)
	}
}

func TestARestoredGameGoesOnAsAReplayWould(t *testing.T) {
	needSnapshots(t)
	onEngines(t, func(t *testing.T, engine string) { checkRestores(t, engine, 10, 8) })
}

func TestSnapshotsDieWithAnOwnerThatIsKilled(t *testing.T) {
	needSnapshots(t)
	t.Parallel()
	sh := newShell(t)
	game := gameBinary(t, newestEngine(t), "wanderer")
	owner := sh.start("launch", "--foreground", "--paused", game)
	eventually(t, "the game answers", func() bool { return sh.start("ping").Wait() == nil })
	sh.start("checkpoint", "a").wantExit(0)
	sh.start("rewind", "a").wantExit(0)
	sh.start("status").wantExit(0, "the latest is of tick 1")
	owner.kill()
	noError(t, waitForNoProcesses(sh.runtime))
	sh.start("list").wantExit(0)
	sh.wantNoLeftovers()
}
