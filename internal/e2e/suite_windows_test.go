package e2e

import (
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

// windowsTests are what runs on Windows unless -run says otherwise. Most of the others need a Unix
// shell, signals, an X server or a C compiler.
var windowsTests = []string{
	// The conformance suite, on each engine minor.
	"TestAnyCommandsReplayAndRewindExactly",
	"TestDevices",
	"TestEveryInputFunctionAgrees",
	"TestEveryKeyArrivesUnderItsName",
	"TestFramesThatBuildOnEachOtherWaitForALook",
	"TestGameTimeFollowsTheTicks",
	"TestHoldIsExactEveryTime",
	"TestLookingAndBatchingChangeNothing",
	"TestCommandOnEngines/v.*/(panic|pictures|play|variables)",

	// The command.
	"TestCommand/(rewind|run|sandbox|seeds|test)",
	"TestCommandOnEngines/v2.10.*/explore",
	"TestCommandOnWindows",
	"TestSeedDecidesTheRun",

	// Library mode.
	"TestLibraryModeOnWindows",

	// The wire, and the ends of processes.
	"TestCompatibleWire",
	"TestGameDiesWithItsSupervisor",
	"TestLeavingInMidRequestStopsItsTicksAndLetsGo",
	"TestAWrapperDiesWithItsSupervisor",

	// MCP.
	"TestMCPActsWaitsAndLooksInOneCall",
	"TestMCPEndsItsOwnGames",
	"TestMCPRunsTests",

	// The testkit.
	"TestGoldenImageAndPrivateHome",
	"TestMocksDrawOnWindows",
	"TestTestkitGoesBack",
	"TestTestkitReadsAndWaits",
}

func TestCommandOnWindows(t *testing.T) {
	t.Parallel()
	runScripts(t, "testdata/windows", newestEngine(t))
}

func TestAWrapperDiesWithItsSupervisor(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	// This wrapper would go on for ever after its game.
	wrapper := sh.write("play.bat", "\""+gameBinary(t, newestEngine(t), "probe")+"\"\r\n:again\r\ngoto again\r\n")
	game := sh.launch(wrapper)
	noError(t, killProcess(parentOf(t, parentOf(t, game.PID))))
	noError(t, waitForNoProcesses(sh.runtime))
	// The game has had no time to tidy up, so the next command does.
	sh.start("list").wantExit(0, "no games")
	sh.wantNoLeftovers()
}

func TestLibraryModeOnWindows(t *testing.T) {
	t.Parallel()
	g := launchTarget(t, "./"+libraryGame)
	playLibraryGame(t, g)
	if status := call(t, g.Client(), rpc.Status{}); !status.LibraryMode {
		t.Errorf("the game is not in library mode: %+v", status)
	}
	noError(t, g.RewindToTick(3))
	noError(t, g.Expect("ticks == 3 && x == 2"))
	noError(t, g.Shutdown())
}

// TestMock has the rest, which needs an X server and a C compiler.
func TestMocksDrawOnWindows(t *testing.T) {
	t.Parallel()
	dir := userModule(t, newestEngine(t), "mocked")
	run(t, dir, nil, "ebipilot", "exec", "--", "go", "test", "-count=1", "./mocked", "-skip=MustFail")
}
