package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// codex is the name that Codex gives a server.
const codex = "codex-mcp-client"

func TestMCPGivesCodexPicturesWithoutStructuredContent(t *testing.T) {
	t.Parallel()
	playtest := fmt.Sprintf(`{"target": %q, "ticks": 1}`, gameBinary(t, newestEngine(t), "probe"))
	calls := []struct{ tool, arguments string }{
		{"screenshot", `{}`},
		{"step", `{"look": ["screenshot"]}`},
		{"run", playtest},
	}
	for _, name := range []string{codex, "other"} {
		c := newNamedMCPClient(t, name, shortTempDir(t))
		hasSchema := map[string]bool{}
		for _, tool := range must(c.ListTools(t.Context(), nil))(t).Tools {
			hasSchema[tool.Name] = tool.OutputSchema != nil
		}
		// This reads the structured content of a result that has no picture.
		c.launch("probe")
		if !hasSchema["state"] {
			t.Errorf("%s is not told what state gives", name)
		}
		wantFields := name != codex
		for _, call := range calls {
			result := c.call(call.tool, call.arguments, "The picture of tick")
			hasFields := result.fields != nil
			if result.pictures != 1 || hasFields != wantFields || hasSchema[call.tool] != wantFields {
				t.Errorf("%s gives %s %d pictures and the fields %s; has a schema: %t",
					call.tool, name, result.pictures, result.fields, hasSchema[call.tool])
			}
		}
	}
}

// heldGo is a go command whose builds wait for as long as the file "closed" is in its folder. Each first adds
// its pid to the file "pids" there.
const heldGo = `#!/bin/sh
if [ "$1" = build ] && [ -e %[1]s/closed ]; then
	echo $$ >> %[1]s/pids
	while [ -e %[1]s/closed ]; do sleep 0.1; done
fi
exec %[2]q "$@"
`

// This test changes PATH, so it cannot run in parallel.
func TestMCPSpreadsAFirstBuildOverCalls(t *testing.T) {
	games := gamesModule(t, newestEngine(t))
	bin := t.TempDir()
	realGo := must(exec.LookPath("go"))(t)
	noError(t, os.WriteFile(filepath.Join(bin, "go"), fmt.Appendf(nil, heldGo, bin, realGo), 0o700))
	t.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	gate := filepath.Join(bin, "closed")
	pids := filepath.Join(bin, "pids")
	// heldBuild fails unless exactly one build has come to the gate.
	heldBuild := func() int {
		eventually(t, "a build has begun", func() bool { return strings.HasSuffix(readFile(t, pids), "\n") })
		return must(strconv.Atoi(strings.TrimSpace(readFile(t, pids))))(t)
	}
	writeFile(t, gate, "")
	writeFile(t, pids, "")

	c := newMCPClient(t, "--call-limit", "100ms")
	target := fmt.Sprintf(`{"target": %q}`, filepath.Join(games, "chance"))
	writeFile(t, filepath.Join(c.dir, "a.pilot.json"), `{"launch": `+target+`, "commands": [{"step": {}}]}`)
	c.callFailing("launch", target, "still building", "the same call again")
	c.callFailing("run", target, "still building")
	c.callFailing("explore", target, "still building")
	c.callFailing("script", `{"path": "a.pilot.json"}`, "still building")
	c.callFailing("verify", `{"path": "a.pilot.json"}`, "still building")
	c.callFailing("test", `{}`, "Error: still building")
	heldBuild()

	noError(t, os.Remove(gate))
	eventually(t, "the game is launched", func() bool {
		launch := &mcp.CallToolParams{Name: "launch", Arguments: json.RawMessage(target)}
		return !must(c.CallTool(t.Context(), launch))(t).IsError
	})
	c.call("test", `{}`, "1 passed")

	writeFile(t, pids, "")
	writeFile(t, gate, "")
	c.callFailing("launch", fmt.Sprintf(`{"target": %q}`, filepath.Join(games, "probe")), "still building")
	pid := heldBuild()
	noError(t, c.Close())
	eventually(t, "the build has ended with the server", func() bool { return processEnded(pid) })
}
