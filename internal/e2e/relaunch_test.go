package e2e

import (
	"os"
	"testing"
)

// holdAt makes the next process of the game "gated" wait at a point. It returns a function
// that waits until one has got there, and one that lets it and all later ones go on.
func holdAt(sh *shell, point string) (reached, release func()) {
	sh.t.Helper()
	pipe := sh.path(point)
	noError(sh.t, makeFIFO(pipe))
	reached = func() { sh.waitForFile(point + ".reached") }
	release = func() {
		writer, err := os.OpenFile(pipe, os.O_WRONLY, 0)
		noError(sh.t, err)
		noError(sh.t, os.Remove(pipe))
		noError(sh.t, writer.Close())
	}
	return reached, release
}

func TestAGameBetweenProcessesIsStillThere(t *testing.T) {
	t.Parallel()
	game := gameBinary(t, newestEngine(t), "gated")
	sh := newShell(t)
	sh.launch("--name", "a", game)
	sh.launch("--name", "b", game)
	reached, release := holdAt(sh, "start")
	reset := sh.start("reset", "--game", "a")
	reached()

	exit := sh.start("exit", "--game", "a")
	sh.start("step", "1").wantExit(3, "2 games are running")
	sh.start("list", "--json").wantExit(0, `"name":"a","state":"relaunching"`)
	release()
	reset.wantExit(0)
	exit.wantExit(0)
	sh.start("expect", "ticks == 1").wantExit(0)
	sh.start("exit", "--game", "b").wantExit(0)
	sh.wantNoLeftovers()
}

func TestANameIsTakenBeforeTheFirstFrame(t *testing.T) {
	t.Parallel()
	game := gameBinary(t, newestEngine(t), "gated")
	sh := newShell(t)
	reached, release := holdAt(sh, "start")
	first := sh.start("launch", "--name", "a", "--timeout", testTimeout.String(), game)
	reached()
	sh.start("launch", "--name", "a", "--timeout", "50ms", game).wantExit(2, `a game named "a" is already starting`)
	second := sh.start("launch", "--name", "a", "--timeout", testTimeout.String(), game)
	release()
	first.wantExit(0)
	second.wantExit(2, `a game named "a" is already running`)
	sh.start("exit").wantExit(0)
	sh.wantNoLeftovers()
}

func TestCommandsWaitForAReplayThatOutlastsItsRewind(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.launch(gameBinary(t, newestEngine(t), "gated"))
	sh.start("step", "19").wantExit(0)
	reached, release := holdAt(sh, "tick5")
	rewind := sh.start("rewind", "12", "--unchecked")
	reached()
	rewind.pressCtrlC()
	rewind.wantExit(130)

	expect := sh.start("expect", "ticks == 12")
	dump := sh.start("replay", "--dump", "run.json", "--json")
	// A loaded machine may hold the replay for long enough to count as a stall.
	status := sh.start("status", "--json").wantExit(0, `"tick":5,`)
	if missingParts(status, []string{`"state":"stalled"`}) != nil {
		wantContains(t, "the status", status, `"state":"relaunching","paused":false`)
	}
	release()
	expect.wantExit(0)
	dump.wantExit(0, `"tick":12,`)
	sh.start("status", "--json").wantExit(0, `"state":"paused"`)
	sh.start("exit").wantExit(0)
	sh.wantNoLeftovers()
}

func TestAnInterruptedRewindLeavesADeadGameDead(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	game := sh.launch(gameBinary(t, newestEngine(t), "gated"))
	sh.start("step", "19").wantExit(0)
	noError(t, killProcess(game.PID))
	noError(t, waitForNoProcesses(sh.runtime))
	reached, _ := holdAt(sh, "tick5")
	rewind := sh.start("rewind", "12", "--unchecked")
	reached()
	rewind.pressCtrlC()
	rewind.wantExit(130)

	sh.start("status").wantExit(3, "was ended to be launched again")
	sh.start("replay", "--dump", "run.json", "--json").wantExit(0, `"tick":12,`)
	sh.start("exit").wantExit(3)
	sh.wantNoLeftovers()
}
