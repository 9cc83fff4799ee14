package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/launch"
)

func TestMCPTakesEveryLaunchOption(t *testing.T) {
	t.Parallel()
	c := newMCPClient(t)
	var names []string
	for _, option := range launch.Fields() {
		if option.InMCP {
			names = append(names, option.Name)
		}
	}
	c.callFailing("launch", `{"oops": 1}`, names...)
	c.callFailing("launch", `{"target": ".", "seed": 1, "no_seed": true}`, "Error: no_seed does not go with seed")

	c.launch("chance", `"no_seed": true, "real_clock": true, "render": "all", "skip_draw": true, "desktop": {"scale": 2}`)
	c.call("status", `{}`, "all, with Draw skipped", "varies    math/rand, crypto/rand, map order, time")
	c.call("state", `{"path": "scale"}`, "OK: 2")
}

func TestMCPRewindsAnAttachedGameThatHasDied(t *testing.T) {
	t.Parallel()
	c := newMCPClient(t)
	run(t, c.dir, c.env, "ebipilot", "launch", "--paused", "--name", "theirs", gameBinary(t, newestEngine(t), "probe"))
	c.call("attach", `{"instance": "theirs"}`)
	c.call("input", `{"key": "D", "duration_ticks": 10}`)
	c.callFailing("input", `{"key": "F5"}`, "the game died")
	c.call("logs", `{}`, "out of lives")
	c.call("rewind", `{"to": 6, "read": "x"}`, "rewound to tick 6", "x = 5")

	// The game is still someone else's, and so outlives the server.
	noError(t, c.Close())
	run(t, c.dir, c.env, "ebipilot", "expect", "--game", "theirs", "x == 5")
	runFailing(t, c.dir, c.env, "ebipilot", "input", "F5")

	// A server that comes after the death can bring it back too.
	later := newMCPClientIn(t, c.runtime)
	later.call("rewind", `{"instance": "theirs", "to": 4, "read": "x"}`, "x = 3")
	later.call("exit", `{}`, "theirs has ended")
	noError(t, later.Close())
	noError(t, waitForNoProcesses(c.runtime))
	noError(t, checkNoFiles(c.runtime))
}

// writeScript writes a script that launches a game.
func writeScript(t *testing.T, path, game, steps string) {
	t.Helper()
	target := gameBinary(t, newestEngine(t), game)
	writeFile(t, path, fmt.Sprintf(`{"launch": {"target": %q}, "commands": [%s]}`, target, steps))
}

func TestMCPRunsTests(t *testing.T) {
	t.Parallel()
	c := newMCPClient(t)
	c.callFailing("test", `{}`, "there is no *.pilot.json")
	writeScript(t, filepath.Join(c.dir, "good.pilot.json"), "probe", `{"expect": {"condition": "len(args) == 1"}}`)
	writeScript(t, filepath.Join(c.dir, "bad.pilot.json"), "probe", `{"expect": {"condition": "x == 1"}}`)

	again := fmt.Sprintf("ebipilot test bad.pilot.json --seed=1 --deadline=%s -- one", testTimeout)
	c.callFailing("test", `{"launch": {"args": ["one"]}}`,
		"Error: 1 failed, 1 passed", "--- bad.pilot.json", "x was 0", again)
	got := c.call("test", `{"run": "good", "seeds": "1-3", "launch": {"args": ["one"]}}`, "OK: 3 passed")
	if passed := string(got.fields["passed"]); passed != "3" {
		t.Errorf("the field passed is %s", passed)
	}
	c.callFailing("test", `{"launch": {"sed": 1}}`, `did you mean "seed"`)
}

func TestMCPLooksAfterGoldens(t *testing.T) {
	t.Parallel()
	c := newMCPClient(t)
	writeScript(t, filepath.Join(c.dir, "x.pilot.json"), "probe", `{"golden": {"name": "start", "state": "x"}}`)
	c.callFailing("test", `{"accept": []}`, `golden "start" is missing`)
	c.callFailing("test", `{"accept": "starts"}`, `did you mean "start"`)
	c.callFailing("test", `{"accept": "*", "update": true}`, "does not go with update")
	got := c.call("test", `{"accept": "*", "from": "ebipilot-results"}`, "OK: 1 golden accepted")
	wantContains(t, "the field updated", string(got.fields["updated"]), "start.state.txt")
	c.call("test", `{}`, "OK: 1 passed")

	writeScript(t, filepath.Join(c.dir, "x.pilot.json"), "probe", `{"step": {}}`)
	got = c.call("test", `{"prune": true}`, "OK: 1 passed")
	wantContains(t, "the field pruned", string(got.fields["pruned"]), "start.state.txt")
}

func TestMCPVerifiesAScriptOrAGame(t *testing.T) {
	t.Parallel()
	c := newMCPClient(t)
	writeScript(t, filepath.Join(c.dir, "walk.json"), "chance", `{"input": {"key": "D"}}`)
	c.call("verify", `{"path": "walk.json", "runs": 2}`,
		"OK: 2 runs showed no difference on any of 8 ticks; not compared: ticker (time.Ticker)")
	c.callFailing("verify", `{"path": "walk.json", "launch": {"args": ["-secret", "5"]}}`, "at tick 5", "vault.secret")

	// This game keeps the path of its home in its state, and a save in its home.
	c.launch("saver")
	c.call("input", `{"key": "S"}`)
	c.call("verify", `{}`, "OK: 3 runs")
	c.call("status", `{}`, "paused at tick 8")
}

func TestMCPExplores(t *testing.T) {
	t.Parallel()
	c := newMCPClient(t)
	search := func(more string) string {
		return fmt.Sprintf(`{"target": %q, "runs": 3, %s}`, gameBinary(t, newestEngine(t), "probe"), more)
	}
	c.callFailing("explore", `{}`, "explore needs a target")
	c.callFailing("explore", search(`"time": "soon"`), "time must be a positive duration")
	c.callFailing("explore", search(`"keys": ["F2"], "out": "found"`), "Error: 1 fault found", "panic: boom", "1 input in")
	c.callFailing("test", `{"paths": "found"}`, "1 failed", "boom")

	got := c.call("explore", search(`"keys": "D", "goal": "x > 3"`), "OK: the goal was reached")
	if goal := string(got.fields["goal"]); !strings.Contains(goal, `"repeats":true`) {
		t.Errorf("the field goal is %s", goal)
	}
}

func TestMCPPassesWarningsOn(t *testing.T) {
	t.Parallel()
	c := newMCPClient(t)
	search := fmt.Sprintf(`{"target": %q, "runs": 1, "keys": ["D"]}`, gameBinary(t, newestEngine(t), "probe"))
	const warning = "has no coverage counters"
	result := c.call("explore", search, warning)
	wantContains(t, "the notices", string(result.fields["notices"]), warning)
}
