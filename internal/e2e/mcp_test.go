package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

func TestMCPToolsAreFewAndSmall(t *testing.T) {
	t.Parallel()
	c := newMCPClient(t)
	list := must(c.ListTools(t.Context(), nil))(t)
	size := len(must(json.Marshal(list))(t))
	if len(list.Tools) > 30 || size >= 28_000 {
		t.Errorf("%d tools take %d bytes", len(list.Tools), size)
	}
	for _, tool := range list.Tools {
		if tool.Description == "" || tool.OutputSchema == nil {
			t.Errorf("%s is not described", tool.Name)
		}
	}
}

func TestMCPResources(t *testing.T) {
	t.Parallel()
	c := newMCPClient(t)
	read := func(uri string) string {
		resource := must(c.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri}))(t)
		return resource.Contents[0].Text
	}
	wantContains(t, "the guide", read("ebipilot://guide"), "`drag {from, to")
	wantContains(t, "the schema", read("ebipilot://schema"), `"$defs"`)
}

func TestMCPReadOnlyServerOffersTheToolsWithThatHint(t *testing.T) {
	t.Parallel()
	want := []string{"attach", "audio", "events", "list", "logs", "scene", "screenshot", "state", "status", "text"}

	var hinted []string
	all := must(newMCPClient(t).ListTools(t.Context(), nil))(t)
	for _, tool := range all.Tools {
		if tool.Annotations.ReadOnlyHint {
			hinted = append(hinted, tool.Name)
		}
	}
	if !slices.Equal(hinted, want) {
		t.Errorf("the tools with the read-only hint are %v", hinted)
	}

	var offered []string
	readOnly := must(newMCPClient(t, "--read-only").ListTools(t.Context(), nil))(t)
	for _, tool := range readOnly.Tools {
		offered = append(offered, tool.Name)
	}
	if !slices.Equal(offered, want) {
		t.Errorf("a read-only server offers %v", offered)
	}
}

func TestMCPActsWaitsAndLooksInOneCall(t *testing.T) {
	t.Parallel()
	c := newMCPClient(t)
	c.callFailing("step", `{}`, "Error: no game is running; start one with launch")
	c.launch("signs")
	c.callFailing("mouse", `{"text": "Start", "until": "ticks =="}`, "Error: bad condition")
	c.callFailing("step", `{"tick": 1}`, `Error: step has no field "tick"; did you mean "ticks"?`)

	const click = `{"text": "Start", "until": "ticks == 50", "look": ["text", "screenshot"], "read": ["pressed"]}`
	got := c.call("mouse", click, "pressed = [1]", `"tick 50"`, "tick 50 is 480x320, at scale 1")
	if got.pictures != 1 || string(got.fields["tick"]) != "50" || string(got.fields["values"]) != `{"pressed":[1]}` {
		t.Errorf("got %+v", got)
	}
	c.call("screenshot", `{"region": "0,0,100,50", "scale": 200}`, "1024x512, at scale 10.24, from 0,0")

	// A call that fails still reads what it was asked to.
	c.call("checkpoint", `{"name": "menu"}`)
	const hopelessWait = `{"condition": "ticks < 0", "max_ticks": 3, "read": ["ticks"]}`
	c.callFailing("wait", hopelessWait, "Error: expected ticks < 0", "ticks = 53")
	c.call("rewind", `{"to": "menu", "read": ["ticks"]}`, "ticks = 50")

	const tapAndSave = `{"commands": [{"touch": {"text": "over"}}], "save": "menu.pilot.json", "read": "pressed"}`
	c.call("script", tapAndSave, "pressed = [1,0]")
	c.call("script", `{"path": "menu.pilot.json", "read": ["pressed"]}`, "pressed = [1,0]")
	c.call("list", `{}`, "game1  paused  57")
}

// The parts of this test share one game, and each starts from where the one before left it.
func TestMCPTellsOfCrashesAndOutputAndCutsLongAnswers(t *testing.T) {
	t.Parallel()
	c := newMCPClient(t)
	c.launch("probe", `"name": "one"`)
	checkMCPTellsOfOutputOnce(t, c)
	checkMCPCutsLongAnswers(t, c)
	checkMCPTellsOfAnotherGamesPanicOnce(t, c)
	checkMCPRewindsADeadGame(c)
	checkMCPSurvivesConcurrentCalls(t, c)
}

func wantNoNotices(t *testing.T, result toolResult) {
	t.Helper()
	if result.fields["notices"] != nil {
		t.Errorf("a notice was given twice: %s", result.text)
	}
}

func checkMCPTellsOfOutputOnce(t *testing.T, c *mcpClient) {
	c.call("input", `{"key": "F1"}`, "Notice: one printed:\n[2] out 2\n[2] err 2 \\u001b[31mred")
	wantNoNotices(t, c.call("step", `{}`))
}

func checkMCPCutsLongAnswers(t *testing.T, c *mcpClient) {
	const printALot = `{"commands": [
		{"repeat": {"times": 500, "commands": [{"input": {"key": "F1", "duration_ticks": 1}}]}}
	]}`
	c.call("script", printALot, "(cut: the answers of the first", "more, which logs has)")
	c.call("logs", `{}`, "[1008] out 1008", "of 1003 are shown, from offset")
	c.call("logs", `{"offset": 0}`, "[0] probe is starting")

	got := c.call("state", `{"path": "zoo.many", "limit": 100000}`, "(cut: the answer is too long; read a deeper path")
	if len(got.text) > 13_000 {
		t.Errorf("the answer has %d bytes", len(got.text))
	}
}

func checkMCPTellsOfAnotherGamesPanicOnce(t *testing.T, c *mcpClient) {
	pid := c.launch("probe", `"name": "two"`)
	c.callFailing("step", `{}`, "Error: there are 2 games: one, two")

	// The panic is caused from outside, so that the server has to find it.
	runFailing(t, "", nil, "ebipilot", "--socket", rundir.Dir(c.runtime).Socket(pid), "input", "F2")
	const notice = "Notice: in two, the game panicked in Update at tick 2: boom"
	c.call("step", `{"instance": "one"}`, notice, "main.explode")
	wantNoNotices(t, c.call("state", fmt.Sprintf(`{"instance": %d, "path": "updates"}`, pid), "OK: 2"))
	c.call("exit", `{"instance": "two"}`)
}

func checkMCPRewindsADeadGame(c *mcpClient) {
	c.callFailing("input", `{"key": "F5"}`, "Error: the game died", "out of lives")
	c.call("logs", `{}`, "out of lives")
	c.call("rewind", `{"to": 5, "read": ["updates"]}`, "updates = 5")
}

func checkMCPSurvivesConcurrentCalls(t *testing.T, c *mcpClient) {
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			params := &mcp.CallToolParams{Name: "step", Arguments: json.RawMessage(`{"look": ["screenshot"]}`)}
			_, _ = c.CallTool(t.Context(), params)
		})
	}
	callers.Wait()
	c.call("status", `{}`, "OK: paused at tick")
}

func TestMCPRunsAWholePlaytest(t *testing.T) {
	t.Parallel()
	c := newMCPClient(t)
	probe := gameBinary(t, newestEngine(t), "probe")
	playtest := func(event, moreFields string) string {
		return fmt.Sprintf(`{"target": %q, "seed": 5, "events": [%s], "read": ["x"], %s}`, probe, event, moreFields)
	}
	const walk = `{"at": 10, "input": {"key": "D", "duration_ticks": 50}}`
	const badClick = `{"at": 10, "mouse": {"text": "D", "duration_ticks": 50}}`

	passing := playtest(walk, `"until": "x == 30", "snapshots": [15, 100]`)
	got := c.call("run", passing, "OK: the condition held", "tick 16:\nx = 5", "tick 41:\nx = 30")
	snapshots := decodeJSON[[]json.RawMessage](t, got.fields["snapshots"])
	if got.pictures != 2 || len(snapshots) != 2 {
		t.Errorf("got %+v", got)
	}

	unmet := playtest(walk, `"until": "x == 99", "ticks": 70, "look": []`)
	c.callFailing("run", unmet, "Error: expected x == 99; x was 50", "tick 71:\nx = 50")
	c.callFailing("run", playtest(walk, `"ticks": 5`), "Error: event 1: at is 10")
	c.callFailing("run", playtest(badClick, `"look": []`), "Error", `the mouse at 10: no text has "D"`)
	c.call("list", `{}`, "no games")

	c.call("run", playtest(walk, `"keep": true`), "OK: the ticks ran out")
	c.call("status", `{}`, "paused at tick 71", "seed      5")
}

func TestMCPReadOnlyServerLooksAtAGameAndLeavesIt(t *testing.T) {
	t.Parallel()
	c := newMCPClient(t, "--read-only")
	run(t, c.dir, c.env, "ebipilot", "launch", "--paused", "--name", "theirs", gameBinary(t, newestEngine(t), "probe"))
	c.callFailing("attach", `{"instance": "thiers"}`, "Error", `did you mean "theirs"`)
	c.call("attach", `{"instance": "theirs"}`, "attached to theirs")
	c.callFailing("screenshot", `{"output": "x.png"}`, `Error: screenshot has no field "output"`)
	if _, err := c.CallTool(t.Context(), &mcp.CallToolParams{Name: "step"}); err == nil {
		t.Error("a read-only server has run a tick")
	}
	noError(t, c.Close())
	run(t, c.dir, c.env, "ebipilot", "exit") // This fails if the server has ended the game.
}

func TestMCPEndsItsOwnGames(t *testing.T) {
	t.Parallel()
	t.Run("when it is closed", func(t *testing.T) {
		c := newMCPClient(t)
		pid := c.launch("probe")
		noError(t, c.Close())
		wantGameGone(t, pid, c.runtime)
	})
	t.Run("when it is killed", func(t *testing.T) {
		c := newMCPClient(t)
		pid := c.launch("probe")
		noError(t, c.server.Process.Kill())
		wantGameGone(t, pid, c.runtime)
	})
}

// stallingGo is a go command that never finishes a build once the file "stuck" is in its folder. It then puts its
// pid in the file "pid" there.
const stallingGo = `#!/bin/sh
if [ "$1" != build ] || [ ! -e %[1]s/stuck ]; then
	exec %[2]q "$@"
fi
echo $$ > %[1]s/pid.new
mv %[1]s/pid.new %[1]s/pid
exec sleep 1000
`

// This test changes PATH, so it cannot run in parallel.
func TestMCPReportsALongBuildAndCancelsIt(t *testing.T) {
	games := copyDir(t, gamesModule(t, newestEngine(t)))
	bin := t.TempDir()
	realGo := must(exec.LookPath("go"))(t)
	noError(t, os.WriteFile(filepath.Join(bin, "go"), fmt.Appendf(nil, stallingGo, bin, realGo), 0o700))
	t.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))

	c := newMCPClient(t)
	c.call("launch", fmt.Sprintf(`{"target": %q}`, filepath.Join(games, "chance")), "OK")
	writeFile(t, filepath.Join(bin, "stuck"), "")
	// The new file gives reload something to build.
	writeFile(t, filepath.Join(games, "chance", "more.go"), "package main\n")

	pidFile := filepath.Join(bin, "pid")
	launch := &mcp.CallToolParams{
		Name:      "launch",
		Arguments: map[string]string{"target": filepath.Join(games, "notagame")},
	}
	reload := &mcp.CallToolParams{Name: "reload", Arguments: map[string]string{}}
	cancelDuringBuild(t, c, launch, "a first build can take", pidFile)
	cancelDuringBuild(t, c, reload, "reload", pidFile)

	listed := c.call("list", `{}`, "chance").text
	if strings.Contains(listed, "notagame") {
		t.Errorf("the cancelled launch has left a game:\n%s", listed)
	}
	c.call("step", `{"ticks": 2}`, "tick 3")
}

// cancelDuringBuild calls a tool, cancels it once it has reported some progress and stallingGo has written its pid,
// and checks that the build ends.
func cancelDuringBuild(t *testing.T, c *mcpClient, params *mcp.CallToolParams, progress, pidFile string) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	params.SetProgressToken(params.Name)
	var caller sync.WaitGroup
	caller.Go(func() { _, _ = c.CallTool(ctx, params) })

	eventually(t, params.Name+" reports progress", func() bool {
		select {
		case message := <-c.progress:
			return strings.Contains(message, progress)
		default:
			return false
		}
	})
	eventually(t, params.Name+" has begun to build", func() bool {
		_, err := os.Stat(pidFile)
		return err == nil
	})
	pid := must(strconv.Atoi(strings.TrimSpace(readFile(t, pidFile))))(t)

	cancel()
	caller.Wait()
	eventually(t, "the build of "+params.Name+" has ended", func() bool { return processEnded(pid) })
	noError(t, os.Remove(pidFile))
}
