package e2e

import (
	"fmt"
	"os"
	"regexp"
	"testing"
)

func TestAnEndlessStepShowsProgressAndSaysWhereItStopped(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.launch(gameBinary(t, newestEngine(t), "probe"))
	stderr := func() []byte {
		text, _ := os.ReadFile(sh.path("stderr")) // The shell may have yet to make it.
		return text
	}

	sh.command = []string{"sh", "-c", `EBIPILOT_PROGRESS=1 exec ebipilot "$@" 2>stderr`, "sh"}
	j := sh.start("step", "1000000000", "--json")
	line := regexp.MustCompile(`ebipilot: \[\w+\] step: tick \d+, \d+ of 1000000000 ticks, [\d.]+ ticks/s`)
	eventually(t, "the step shows progress", func() bool { return line.Match(stderr()) })
	j.pressCtrlC()
	stdout := j.wantExit(exitInterrupted)

	tick := decodeJSON[struct{ Tick int64 }](t, []byte(stdout)).Tick
	wantContains(t, "the error", stdout, fmt.Sprintf("interrupted at tick %d, %d of 1000000000 ticks", tick, tick-1))
	// This would never be answered if the first step went on, as steps take turns.
	sh.start("step", "1").wantExit(0, "OK: stepped 1")
	sh.start("exit").wantExit(0)
}
