package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestMCPSavesTheChecksThatPassed(t *testing.T) {
	t.Parallel()
	c := newMCPClient(t)
	c.launch("probe")
	c.call("input", `{"key": "D", "action": "press", "until": "x == 4"}`)
	c.call("script", `{"commands": [{"expect": {"condition": "x < 5"}}], "save": "a.pilot.json"}`,
		"the 2 checks that passed")
	c.call("test", `{}`, "OK: 1 passed")

	path := filepath.Join(c.dir, "a.pilot.json")
	writeFile(t, path, strings.Replace(readFile(t, path), "KeyD", "KeyW", 1))
	c.callFailing("test", `{}`, "expected x == 4")
}

func TestMCPSetTakesJSONInAString(t *testing.T) {
	t.Parallel()
	c := newMCPClient(t)
	c.launch("probe", `"args": ["one"]`)
	c.call("set", `{"path": "x", "value": "3"}`)
	c.call("set", `{"path": "args", "value": "[\"a\", \"b\"]"}`)
	c.call("set", `{"path": "args[1]", "value": "7"}`)
	c.call("wait", `{"condition": "x == 3 && args[0] == \"a\" && args[1] == \"7\"", "max_ticks": 0}`, "OK")
	c.callFailing("set", `{"path": "x", "value": "three"}`, "cannot set x")
}
