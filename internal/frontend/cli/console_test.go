package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/progress"
)

// showSlowWork shows the progress of work that takes 13 s of synctest's time, and then prints a result.
func showSlowWork(t *testing.T, c *console, stderr *strings.Builder, json bool) (stdout string) {
	t.Helper()
	var out strings.Builder
	synctest.Test(t, func(t *testing.T) {
		a := &app{stdout: c.stream(&out), stderr: c.stream(stderr), console: c, json: json}
		var board progress.Board
		progress.Begin(board.Context(t.Context()), progress.Text("step: \x1b[2J"))
		stop := a.showProgress(&board, false)
		time.Sleep(13*time.Second + time.Millisecond)
		_, _ = fmt.Fprintln(a.stdout, "OK")
		stop()
	})
	return out.String()
}

func TestProgressInALog(t *testing.T) {
	const lines = "ebipilot: [2s] step: \\u001b[2J\nebipilot: [12s] step: \\u001b[2J\n"
	for name, test := range map[string]struct {
		setting      string
		json, merged bool
		want         string
	}{
		"text":             {merged: true, want: lines},
		"JSON on its own":  {json: true, want: lines},
		"JSON with stderr": {json: true, merged: true},
		"turned off":       {setting: "0"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(envProgress, test.setting)
			var stderr strings.Builder
			stdout := showSlowWork(t, &console{merged: test.merged}, &stderr, test.json)
			if stdout != "OK\n" || stderr.String() != test.want {
				t.Errorf("stdout is %q and stderr %q", stdout, &stderr)
			}
		})
	}
}

func TestProgressOnATerminalLeavesNothingBehind(t *testing.T) {
	t.Setenv(envProgress, "")
	var terminal strings.Builder
	stdout := showSlowWork(t, &console{terminal: &terminal, width: func() int { return 16 }}, &terminal, false)
	last := wrapOff + `[13s] step: \u…` + wrapOn + clearLine
	if stdout != "OK\n" || !strings.HasSuffix(terminal.String(), last) || strings.Contains(terminal.String(), "\n") {
		t.Errorf("stdout is %q and stderr %q", stdout, &terminal)
	}
}

func TestAConsoleKnowsWhetherItsStreamsAreMerged(t *testing.T) {
	create := func() *os.File {
		file, err := os.Create(filepath.Join(t.TempDir(), "out"))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = file.Close() })
		return file
	}
	file := create()
	if !newConsole(file, file).merged || newConsole(file, create()).merged {
		t.Error("it does not")
	}
}
