package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// agent is a client of "ebipilot mcp".
type agent struct {
	*mcp.ClientSession
	t        *testing.T
	server   *exec.Cmd
	env      []string
	dir      string
	runtime  string
	progress chan string
}

func newAgent(t *testing.T, flags ...string) *agent {
	t.Helper()
	a := &agent{t: t, dir: t.TempDir(), runtime: shortTempDir(t), progress: make(chan string, 1000)}
	a.server, a.env = exec.Command("ebipilot", append([]string{"mcp", "--deadline", testTimeout.String()}, flags...)...), []string{rundir.EnvDir + "=" + a.runtime}
	a.server.Dir, a.server.Stderr = a.dir, os.Stderr
	a.server.Env = append(a.server.Environ(), append(a.env, "GORACE=halt_on_error=1 atexit_sleep_ms=0")...)
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, r *mcp.ProgressNotificationClientRequest) { a.progress <- r.Params.Message },
	})
	a.ClientSession = must(client.Connect(t.Context(), &mcp.CommandTransport{Command: a.server, TerminateDuration: testTimeout}, nil))(t)
	t.Cleanup(func() { _ = a.Close() })
	return a
}

type answer struct {
	text     string
	fields   map[string]json.RawMessage
	pictures int
}

// call uses a tool, and checks that its text starts and goes on with parts. "Error" starts a failure.
func (a *agent) call(name, arguments string, parts ...string) answer {
	a.t.Helper()
	r := must(a.CallTool(a.t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)}))(a.t)
	got := answer{r.Content[0].(*mcp.TextContent).Text, decodeJSON[map[string]json.RawMessage](a.t, must(json.Marshal(r.StructuredContent))(a.t)), len(r.Content) - 1}
	if r.IsError != (len(parts) > 0 && strings.HasPrefix(parts[0], "Error")) || slices.ContainsFunc(parts, func(p string) bool { return !strings.Contains(got.text, p) }) {
		a.t.Fatalf("%s %s: want %q, got:\n%.2000s", name, arguments, parts, got.text)
	}
	return got
}

func (a *agent) launch(game, more string) (pid int) {
	a.t.Helper()
	return decodeJSON[int](a.t, a.call("launch", fmt.Sprintf(`{"target": %q%s}`, gameBinary(a.t, newestEngine(a.t), game), more)).fields["pid"])
}

func TestMCPToolsAreFewAndSmall(t *testing.T) {
	t.Parallel()
	a := newAgent(t)
	list := must(a.ListTools(t.Context(), nil))(t)
	if size := len(must(json.Marshal(list))(t)); len(list.Tools) > 26 || size > 30_000 {
		t.Errorf("%d tools take %d bytes", len(list.Tools), size)
	}
	var harmless []string
	for _, tool := range list.Tools {
		if tool.Description == "" || tool.OutputSchema == nil {
			t.Errorf("%s is not described", tool.Name)
		}
		if tool.Annotations.ReadOnlyHint {
			harmless = append(harmless, tool.Name)
		}
	}
	for uri, part := range map[string]string{"ebipilot://guide": "`drag {from, to", "ebipilot://schema": `"$defs"`} {
		if text := must(a.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri}))(t).Contents[0].Text; !strings.Contains(text, part) {
			t.Errorf("%s lacks %s", uri, part)
		}
	}

	var offered []string
	for _, tool := range must(newAgent(t, "--read-only").ListTools(t.Context(), nil))(t).Tools {
		offered = append(offered, tool.Name)
	}
	if want := strings.Fields("attach audio events list logs scene screenshot state status text"); !slices.Equal(offered, want) || !slices.Equal(harmless, want) {
		t.Errorf("read-only offers %v, and %v have the hint", offered, harmless)
	}
}

func TestMCPActsWaitsAndLooksInOneCall(t *testing.T) {
	t.Parallel()
	a := newAgent(t)
	a.call("step", `{}`, "Error: no game is running; start one with launch")
	a.launch("signs", "")
	a.call("mouse", `{"text": "Start", "until": "ticks =="}`, "Error: bad condition")
	a.call("step", `{"tick": 1}`, `Error: step has no field "tick"; did you mean "ticks"?`)
	got := a.call("mouse", `{"text": "Start", "until": "ticks == 50", "look": ["text", "screenshot"], "read": ["pressed"]}`,
		"pressed = [1]", `"tick 50"`, "tick 50 is 480x320, at scale 1")
	if got.pictures != 1 || string(got.fields["tick"]) != "50" || string(got.fields["values"]) != `{"pressed":[1]}` {
		t.Errorf("got %+v", got)
	}
	a.call("screenshot", `{"region": "0,0,100,50", "scale": 200}`, "1024x512, at scale 10.24, from 0,0")
	a.call("checkpoint", `{"name": "menu"}`)
	a.call("wait", `{"condition": "ticks < 0", "max_ticks": 3, "read": ["ticks"]}`, "Error: expected ticks < 0", "ticks = 53")
	a.call("rewind", `{"to": "menu", "read": ["ticks"]}`, "ticks = 50")
	a.call("script", `{"commands": [{"touch": {"text": "over"}}], "save": "menu.pilot.json", "read": "pressed"}`, "pressed = [1,0]")
	a.call("script", `{"path": "menu.pilot.json", "read": ["pressed"]}`, "pressed = [1,0]")
	a.call("list", `{}`, "game1  paused  57")
}

func TestMCPTellsOfCrashesAndOutputAndCutsLongAnswers(t *testing.T) {
	t.Parallel()
	a := newAgent(t)
	a.launch("probe", `, "name": "one"`)
	a.call("input", `{"key": "F1"}`, "Notice: one printed:\n[2] out 2\n[2] err 2 \\u001b[31mred")
	if got := a.call("step", `{}`); got.fields["notices"] != nil {
		t.Errorf("it was told twice: %s", got.text)
	}
	a.call("script", `{"commands": [{"repeat": {"times": 500, "commands": [{"input": {"key": "F1", "duration_ticks": 1}}]}}]}`, "(cut: the answers of the first", "more, which logs has)")
	a.call("logs", `{}`, "[1008] out 1008", "of 1003 are shown, from offset")
	a.call("logs", `{"offset": 0}`, "[0] probe is starting")
	if got := a.call("state", `{"path": "zoo.many", "limit": 100000}`, "(cut: the answer is too long; read a deeper path"); len(got.text) > 13_000 {
		t.Errorf("the answer has %d bytes", len(got.text))
	}

	// What befalls one game shows in an answer about another, once.
	pid := a.launch("probe", `, "name": "two"`)
	a.call("step", `{}`, "Error: there are 2 games: one, two")
	_ = exec.Command("ebipilot", "--socket", filepath.Join(a.runtime, fmt.Sprint(pid, ".sock")), "input", "F2").Run()
	a.call("step", `{"instance": "one"}`, "Notice: in two, the game panicked in Update at tick 2: boom", "main.explode")
	if got := a.call("state", fmt.Sprintf(`{"instance": %d, "path": "updates"}`, pid), "OK: 2"); got.fields["notices"] != nil {
		t.Errorf("it was told twice: %s", got.text)
	}
	a.call("exit", `{"instance": "two"}`)
	a.call("input", `{"key": "F5"}`, "Error: the game died", "out of lives")
	a.call("logs", `{}`, "out of lives")
	a.call("rewind", `{"to": 5, "read": ["updates"]}`, "updates = 5")

	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			_, _ = a.CallTool(t.Context(), &mcp.CallToolParams{Name: "step", Arguments: json.RawMessage(`{"look": ["screenshot"]}`)})
		})
	}
	callers.Wait()
	a.call("status", `{}`, "OK: paused at tick")
}

func TestMCPRunsAWholePlaytest(t *testing.T) {
	t.Parallel()
	a := newAgent(t)
	playtest := func(more string) string {
		return fmt.Sprintf(`{"target": %q, "seed": 5, "events": [{"at": 10, "input": {"key": "D", "duration_ticks": 50}}], "read": ["x"], %s}`, gameBinary(t, newestEngine(t), "probe"), more)
	}
	got := a.call("run", playtest(`"until": "x == 30", "snapshots": [15, 100]`), "OK: the condition held", "tick 16:\nx = 5", "tick 41:\nx = 30")
	if got.pictures != 2 || len(decodeJSON[[]json.RawMessage](t, got.fields["snapshots"])) != 2 {
		t.Errorf("got %+v", got)
	}
	a.call("run", playtest(`"until": "x == 99", "ticks": 70, "look": []`), "Error: expected x == 99; x was 50", "tick 71:\nx = 50")
	a.call("run", playtest(`"ticks": 5`), "Error: event 1: at is 10")
	a.call("run", strings.Replace(playtest(`"look": []`), `"input": {"key": "D"`, `"mouse": {"text": "D"`, 1), "Error", `the mouse at 10: no text has "D"`)
	a.call("list", `{}`, "no games")
	a.call("run", playtest(`"keep": true`), "OK: the ticks ran out")
	a.call("status", `{}`, "paused at tick 71", "seed      5")
}

func TestMCPLeavesOthersGamesAndEndsItsOwn(t *testing.T) {
	t.Parallel()
	a := newAgent(t, "--read-only")
	run(t, a.dir, a.env, "ebipilot", "launch", "--paused", "--name", "theirs", gameBinary(t, newestEngine(t), "probe"))
	a.call("attach", `{"instance": "thiers"}`, "Error", `did you mean "theirs"`)
	a.call("attach", `{"instance": "theirs"}`, "attached to theirs")
	a.call("screenshot", `{"output": "x.png"}`, `Error: screenshot has no field "output"`)
	if _, err := a.CallTool(t.Context(), &mcp.CallToolParams{Name: "step"}); err == nil {
		t.Error("a read-only server has run a tick")
	}
	noError(t, a.Close())
	run(t, a.dir, a.env, "ebipilot", "exit")

	for _, killed := range []bool{false, true} {
		a := newAgent(t)
		pid := a.launch("probe", "")
		if killed {
			noError(t, a.server.Process.Kill())
		} else {
			noError(t, a.Close())
		}
		goneWithoutTrace(t, pid, a.runtime)
	}
}

func TestMCPReportsALongBuildAndCancelsIt(t *testing.T) {
	// Once the file "stuck" is there, this go command never finishes a build.
	bin := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\n[ \"$1\" = build ] && [ -e %[2]s/stuck ] || exec %[1]q \"$@\"\necho $$ > %[2]s/pid.new; mv %[2]s/pid.new %[2]s/pid; exec sleep 1000\n",
		must(exec.LookPath("go"))(t), bin)
	noError(t, os.WriteFile(filepath.Join(bin, "go"), []byte(script), 0o700))
	games := copyDir(t, gamesModule(t, newestEngine(t)))
	t.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	a := newAgent(t)
	a.call("launch", fmt.Sprintf(`{"target": %q}`, filepath.Join(games, "chance")), "OK")
	noError(t, os.WriteFile(filepath.Join(bin, "stuck"), nil, 0o600))
	noError(t, os.WriteFile(filepath.Join(games, "chance", "more.go"), []byte("package main\n"), 0o600))

	for tool, c := range map[string]struct {
		arguments map[string]string
		progress  string
	}{
		"launch": {map[string]string{"target": filepath.Join(games, "notagame")}, "a first build can take"},
		"reload": {map[string]string{}, "reload"},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		params := &mcp.CallToolParams{Name: tool, Arguments: c.arguments}
		params.SetProgressToken(tool)
		var caller sync.WaitGroup
		caller.Go(func() { _, _ = a.CallTool(ctx, params) })
		eventually(t, tool+" reports progress", func() bool { return len(a.progress) > 0 && strings.Contains(<-a.progress, c.progress) })
		var pid int
		eventually(t, tool+" has begun to build", func() bool {
			text, _ := os.ReadFile(filepath.Join(bin, "pid"))
			_, err := fmt.Sscan(string(text), &pid)
			return err == nil
		})
		cancel()
		caller.Wait()
		eventually(t, "the build of "+tool+" has ended", func() bool { return processEnded(pid) })
		noError(t, os.Remove(filepath.Join(bin, "pid")))
	}
	if listed := a.call("list", `{}`, "chance").text; strings.Contains(listed, "notagame") {
		t.Errorf("the cancelled launch has left a game:\n%s", listed)
	}
	a.call("step", `{"ticks": 2}`, "tick 3")
}
