package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/testkit"
)

// loggingTest is a test that keeps what is logged to it.
type loggingTest struct {
	testing.TB
	lines []string
}

func (l *loggingTest) Logf(format string, args ...any) {
	l.lines = append(l.lines, fmt.Sprintf(format, args...))
}

func TestTestkitLogsWhatWasNotCompared(t *testing.T) {
	t.Parallel()
	log := &loggingTest{TB: t}
	game := launchGame(log, newestEngine(t), "horde", testkit.WithArgs("hidden"))
	noError(t, game.HoldKey("D", 2))
	noError(t, game.Verify())
	noError(t, game.RewindToTick(2))
	noError(t, game.WaitUntil("!changed(onWin)", time.Second))
	noError(t, game.Expect("!changed(onWin)"))
	const (
		closure = "not compared: onWin (closure)"
		both    = closure + ", storage (unsafe.Pointer)"
	)
	want := []string{
		"testkit: Verify: " + both,
		"testkit: Rewind: " + both,
		"testkit: WaitUntil: " + closure,
		"testkit: Expect: changed compares with the start of a wait, so expect gives it nothing to find; " + closure,
	}
	if !slices.Equal(log.lines, want) {
		t.Errorf("got %q, want %q", log.lines, want)
	}
}
