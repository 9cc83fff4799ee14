package testkit

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

var folders evidence.Folders

// folderFor returns the folder for a test's failure. root is empty for the default.
func folderFor(t testing.TB, root string) string {
	if root == "" && keepsArtifacts() {
		root = t.ArtifactDir()
	}
	root, _ = filepath.Abs(cmp.Or(root, disk.ResultsDir)) // go test runs in a folder that exists.
	return folders.For(root, t.Name())
}

func keepsArtifacts() bool {
	artifacts := flag.Lookup("test.artifacts")
	return artifacts != nil && artifacts.Value.String() == "true"
}

// reportFailure leaves a report on the game of a test that has failed. It ends the game if that is the test's own.
func (g *Game) reportFailure() {
	g.t.Helper()
	test := report.Test{
		Name:      g.t.Name(),
		Status:    report.Failed,
		Seed:      g.session.Seed(),
		Seconds:   time.Since(g.started).Seconds(),
		Reproduce: report.Command("go", "test", "-run", runPattern(g.t.Name())),
		Folder:    g.folder,
	}
	g.logOutput(test.Seed)

	g.calls.mu.Lock()
	defer g.calls.mu.Unlock()
	test.Error = g.calls.firstError
	test.Later = g.calls.laterGoldens
	if test.Error == nil {
		test.Error = rpc.Errorf(rpc.KindExpectation, "The test failed a check of its own, which is in the output of go test.")
	}
	g.calls.trail.Failure = test.Error
	test.Evidence = evidence.Gather(g.session, g.calls.trail)
	// A replay beside a game that goes on could find its port or its lock taken.
	if g.session.Owns() {
		test.Evidence.Film(context.Background(), g.session)
		test.Evidence.Explain(context.Background(), g.session)
	}
	page, err := g.writeReport(test)
	if err != nil {
		g.t.Logf("testkit: there is no report: %s", words.Printable(err.Error()))
		return
	}
	g.t.Logf("testkit: the report is %s", words.Printable(page))
}

func (g *Game) logOutput(seed *int64) {
	g.t.Helper()
	record := g.session.Record()
	process := fmt.Sprint("pid ", record.PID)
	if seed != nil {
		process += fmt.Sprint(", seed ", *seed)
	}
	output := cmp.Or(words.Printable(g.session.Output()), "(none)")
	g.t.Logf("testkit: the last output of %s (%s):\n%s", record.Target, process, output)
}

func (g *Game) writeReport(test report.Test) (page string, err error) {
	if err := test.Evidence.Save(g.folder); err != nil {
		return "", err
	}
	run := report.Run{Started: g.started, Seconds: test.Seconds, Tests: []report.Test{test}}
	return run.WriteHTML(g.folder)
}

// runPattern returns what -run takes for just one test.
func runPattern(name string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}
