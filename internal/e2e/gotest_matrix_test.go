//go:build matrix

package e2e

import (
	"encoding/json"
	"go/format"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
	"github.com/ebipilot/ebipilot/testkit"
)

// transcribedVerbs are those that a recording makes of input, looks and checks. It can also hold each verb
// that has the trait Recorded.
var transcribedVerbs = []string{
	"input", "type", "mouse", "wheel", "touch", "gamepad", "drop", "desktop", "window", "mode",
	"delay", "text", "expect", "wait", "golden",
}

// awkwardText would end a string, a raw string or a comment in Go, or hide what follows it.
const awkwardText = "\"); panic(`x`) */ \\ \n\x1b[31m\u202e"

// testsFromRecordings saves games' recordings as Go tests in a module that requires ebipilot.
type testsFromRecordings struct {
	t *testing.T
	// dir is the tests' folder.
	dir string
	// verbs has those that the recordings hold.
	verbs map[string]bool
}

func TestARecordingIsSavedAsAGoTestThatPasses(t *testing.T) {
	t.Parallel()
	module := userModule(t, newestEngine(t), "user")
	r := testsFromRecordings{t: t, dir: filepath.Join(module, "recorded"), verbs: map[string]bool{}}
	goMod := readFile(t, filepath.Join(module, "go.mod"))

	r.recordInput()
	r.recordOtherVerbs()
	r.recordClipboard()
	r.recordLocators()
	for _, verb := range catalog.Verbs() {
		if verb.Recorded && !r.verbs[verb.Name] {
			t.Errorf("no recording here has %s", verb.Name)
		}
	}
	for _, name := range transcribedVerbs {
		if !r.verbs[name] {
			t.Errorf("no recording here has %s", name)
		}
	}

	// In two steps, both the testkit and the games are built as other tests have built them.
	program := filepath.Join(t.TempDir(), "recorded.test")
	run(t, r.dir, []string{"CGO_ENABLED=0"}, "go", "test", "-c", "-o", program)
	out := run(t, r.dir, nil, program, "-test.v")
	wantContains(t, "the output", out,
		"PASS: TestInput ", "PASS: TestOtherVerbs ", "PASS: TestClipboard ", "PASS: TestLocators ")

	wantContains(t, "the output", runFailing(t, module, nil, "ebipilot", "replay", "--pid",
		strconv.Itoa(launchProbe(t, newestEngine(t)).PID()), "--dump", "user/user_test.go"), "exists already")
	if readFile(t, filepath.Join(module, "go.mod")) != goMod {
		t.Error("go.mod has been changed")
	}
}

// golden writes a golden beside the tests, which puts its check in the recording.
func (r testsFromRecordings) golden(g *testkit.Game, golden rpc.Golden) {
	r.t.Helper()
	golden.Dir = filepath.Join(r.dir, "testdata")
	golden.Update = true
	golden.Results = r.t.TempDir()
	noError(r.t, g.Do(golden))
}

// save returns the test's source.
func (r testsFromRecordings) save(g *testkit.Game, name string) string {
	t := r.t
	t.Helper()
	path := filepath.Join(r.dir, name+"_test.go")
	run(t, t.TempDir(), nil, "ebipilot", "replay", "--pid", strconv.Itoa(g.PID()), "--checks", "--dump", path)
	source := readFile(t, path)
	if string(must(format.Source([]byte(source)))(t)) != source {
		t.Errorf("gofmt would change %s", path)
	}

	attached := must(session.Attach(session.AttachOptions{Selector: session.Selector{PID: g.PID()}}))(t)
	defer attached.Close()
	for _, step := range must(attached.Recording(t.Context()))(t).WithChecks().Steps() {
		r.verbs[catalog.Of(step).Name] = true
	}
	return source
}

// recordInput ends with a golden of what the game saw in every tick, so its test passes only with the very same input.
func (r testsFromRecordings) recordInput() {
	t := r.t
	dropped := filepath.Join(r.dir, "dropped.txt")
	noError(t, os.MkdirAll(r.dir, 0o700))
	writeFile(t, dropped, "text")
	g := launchProbe(t, newestEngine(t),
		testkit.WithArgs("-trace", "-watchful", "--", awkwardText),
		testkit.WithEnv("PROBE_ENV", awkwardText),
		testkit.WithDir(filepath.Dir(r.dir)),
		testkit.WithSeed(-5),
		testkit.WithLaunch(script.Launch{Time: "2026-03-29T00:59:00Z", Desktop: rpc.Desktop{Scale: 2}}),
	)
	random := rand.New(rand.NewPCG(1, 5))
	for range 200 {
		noError(t, g.Do(randomCommand(random, dropped)))
	}
	noError(t, g.Set("typed", awkwardText))
	noError(t, g.Do(rpc.Set{Path: "cursor", Value: json.RawMessage(`{"x": 3}`)}))
	noError(t, g.Do(rpc.Input{Key: "D", DurationTicks: 5, Async: true}))
	noError(t, g.WaitUntil("changed(updates)", time.Minute))
	noError(t, g.Step(10))
	r.golden(g, rpc.Golden{Name: "input", State: []string{"trace", "typed", "args", "env", "dir", "x"}})
	r.golden(g, rpc.Golden{Name: "input", Tolerance: new(0), Mask: rpc.Rects{{Width: 1, Height: 1}}})
	noError(t, g.Do(rpc.Window{Action: rpc.Close, Async: true}))
	r.save(g, "input")
}

func (r testsFromRecordings) recordOtherVerbs() {
	t := r.t
	g := launchTarget(t, "testdata/api", testkit.WithSkipDraw())
	must(g.RunCustom("echo", awkwardText))(t)
	// A look between a call and the next tick is a step of its own.
	noError(t, g.Step(2))
	noError(t, g.Set("stats.Name", "heroine"))
	must(g.Texts())(t)
	noError(t, g.Step(2))
	noError(t, g.SkipDraw(false))
	noError(t, g.AdvanceClock(24*time.Hour))
	noError(t, g.Do(rpc.Speed{TPS: new(30)}))
	must(g.RunCustom("passthrough", ""))(t)
	noError(t, g.Step(1))
	noError(t, g.Do(rpc.Mode{Set: "InjectionOnly"}))
	noError(t, g.HoldKey("D", 4))
	noError(t, g.Expect("stats.Score == 4"))
	r.save(g, "other_verbs")
}

func (r testsFromRecordings) recordClipboard() {
	g := launchTarget(r.t, "testdata/clipboard")
	noError(r.t, g.SetClipboard(awkwardText))
	r.save(g, "clipboard")
}

func (r testsFromRecordings) recordLocators() {
	t := r.t
	g := launchGame(t, newestEngine(t), "buttons")
	noError(t, g.ClickText("Play"))
	noError(t, g.ClickSprite("gear"))
	r.golden(g, rpc.Golden{Name: "clicked"})
	r.golden(g, rpc.Golden{Name: "clicked", Text: true})
	wantContains(t, "the test", r.save(g, "locators"), `game.ClickText("Play")`, `game.ClickSprite("gear")`)
}
