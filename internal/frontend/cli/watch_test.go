package cli

import (
	"errors"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/watch"
	"github.com/ebipilot/ebipilot/internal/host/watch/rerun"
	"github.com/ebipilot/ebipilot/rpc"
)

func TestEachSaveIsPrintedOnLinesOfItsOwn(t *testing.T) {
	var out strings.Builder
	printer := &watchPrinter{app: &app{stdout: &out, stderr: &out}, logs: logPrinter{out: &out}, hasGame: true}
	unfinished := rpc.LogsResult{Lines: []rpc.LogLine{{Text: "loading", Partial: true}}}
	reloaded := rpc.Relaunched{Reply: rpc.Reply{Tick: 9}, PID: 5, Checked: true}
	reloaded.Changes = []rpc.Change{{Path: "x", Was: []byte("1"), Now: []byte("2")}}
	picture := watch.PictureChange{Pixels: 2, Box: rpc.Box{X: 1, Width: 2, Height: 1}}
	err := errors.Join(
		printer.Output(session.LogBatch{LogsResult: unfinished}),
		printer.Saved(watch.SaveResult{Files: []string{"a\n.go"}, Error: rpc.Errorf(rpc.KindBuild, "cannot build")}),
		printer.Saved(watch.SaveResult{Files: []string{"a.go", "b.png"}, Reloaded: &reloaded, Picture: &picture}),
	)
	const want = `loading

changed: a\u000a.go
Error: cannot build
ebipilot: the game is left as it was; Ctrl-C stops watching

changed: a.go, b.png
OK: reloaded to tick 9 (pid 5)
x was 1 and is 2
the picture differs in 2 pixels, within 2x1 at (1, 0)
`
	if err != nil || out.String() != want {
		t.Errorf("got %v and:\n%s", err, &out)
	}
}

func TestARunThatPassesNamesTheTestsThatStillFail(t *testing.T) {
	var out strings.Builder
	round := rerun.Round{Failing: []string{"b.pilot.json"}}
	round.Tests = []report.Test{{Name: "a.pilot.json", Status: report.Passed}}
	err := roundPrinter{app: &app{stdout: &out, stderr: &out}}.Finished(round)
	if err != nil || !strings.Contains(out.String(), "OK: 1 passed in 0.0s\nstill failing: b.pilot.json\n") {
		t.Errorf("got %v and:\n%s", err, &out)
	}
}
