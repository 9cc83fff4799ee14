package testkit

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// WithResults sets the folder in which a failed test gets one for its report,
// pictures, state and log. The default is ebipilot-results in the test's folder,
// or under "go test -artifacts" the test's artifact folder.
func WithResults(dir string) Option { return func(c *config) { c.results = dir } }

var folders evidence.Folders

func folderFor(t testing.TB, root string) string {
	if keep := flag.Lookup("test.artifacts"); root == "" && keep != nil && keep.Value.String() == "true" {
		root = t.ArtifactDir()
	}
	root, _ = filepath.Abs(cmp.Or(root, disk.ResultsDir)) // Launch has needed the current folder.
	return folders.For(root, t.Name())
}

// diary is what a test has done to its game.
type diary struct {
	mu    sync.Mutex
	trail evidence.Trail
	tick  int64
	// failure is the latest error.
	failure *rpc.Error
}

// note adds a call to the diary.
func (g *Game) note(params catalog.Params, tick int64, err error) {
	verb := catalog.Of(params)
	members, _ := verb.Encode(params) // If they are wrong, err says so.
	delete(members, "results")
	fields, _ := json.Marshal(members)
	g.noteStep(evidence.Step{Call: words.Clip(verb.Name+" "+string(fields), 300), Tick: tick}, err)
}

// tickOf returns the tick that every result has.
func tickOf[R any](result R) int64 { return reflect.ValueOf(result).FieldByName("Tick").Int() }

func (g *Game) noteStep(step evidence.Step, err error) {
	step.Place = cmp.Or(step.Place, caller())
	d := &g.diary
	d.mu.Lock()
	defer d.mu.Unlock()
	if err != nil {
		d.failure = rpc.AsError(err, rpc.KindRefused)
		step.Failed, step.Tick = true, d.failure.Tick
		step.Said, _, _ = strings.Cut(d.failure.Message, "\n")
	}
	d.tick = cmp.Or(step.Tick, d.tick)
	step.Tick = d.tick
	d.trail.Add(step)
}

// caller returns the place in the test that called this package.
func caller() string {
	callers := make([]uintptr, 12)
	for frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)]); ; {
		f, more := frames.Next()
		if !more || !strings.HasPrefix(f.Function, protocol.Module+"/testkit.") {
			return fmt.Sprintf("%s:%d", filepath.Base(f.File), f.Line)
		}
	}
}

// explain ends the game of a test that has failed, and leaves a report on it.
func (g *Game) explain() {
	g.t.Helper()
	test := report.Test{
		Name: g.t.Name(), Status: report.Failed, Seed: g.process.Seed(), Seconds: time.Since(g.started).Seconds(),
		Reproduce: report.Command("go", "test", "-run", pattern(g.t.Name())), Folder: g.folder,
	}
	seed := ""
	if test.Seed != nil {
		seed = fmt.Sprint(", seed ", *test.Seed)
	}
	g.t.Logf("testkit: the last output of %s (pid %d%s):\n%s",
		g.process.Record().Target, g.PID(), seed, cmp.Or(words.Printable(g.process.Output()), "(none)"))

	g.diary.mu.Lock()
	defer g.diary.mu.Unlock()
	test.Evidence = evidence.Gather(g.process, g.client, g.diary.trail)
	test.Evidence.Film(context.Background(), g.process)
	test.Error = cmp.Or(g.diary.failure, rpc.Errorf(rpc.KindExpectation, "The test failed a check of its own, which is in the output of go test."))
	err := test.Evidence.Save(g.folder)
	page := ""
	if err == nil {
		page, err = report.Run{Started: g.started, Seconds: test.Seconds, Tests: []report.Test{test}}.WriteHTML(g.folder)
	}
	if err != nil {
		g.t.Logf("testkit: there is no report: %s", words.Printable(err.Error()))
		return
	}
	g.t.Logf("testkit: the report is %s", words.Printable(page))
}

// pattern returns what -run takes for just one test.
func pattern(name string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}
