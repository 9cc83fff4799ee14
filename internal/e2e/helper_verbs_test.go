package e2e

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// everyVerb returns a call of each verb that suits the game in testdata/api, with exit last. A new verb that has a
// required parameter needs an entry in its table.
func everyVerb(t *testing.T) []catalog.Params {
	t.Helper()
	parameters := map[string]string{
		"custom":     `{"name": "echo"}`,
		"desktop":    `{"scale": 2}`,
		"drag":       `{"from": "0,0", "to": [1, 1]}`,
		"drop":       `{"path": "."}`,
		"expect":     `{"condition": "updates > 0"}`,
		"gamepad":    `{"button": 0}`,
		"golden":     fmt.Sprintf(`{"name": "g", "update": true, "dir": %q}`, t.TempDir()),
		"image":      `{"path": "sprite", "base64": true}`,
		"input":      `{"key": "A"}`,
		"mouse":      `{"x": 1}`,
		"profile":    fmt.Sprintf(`{"output": %q}`, filepath.Join(t.TempDir(), "p")),
		"resize":     `{"size": "99x99"}`,
		"rewind":     `{"to": 1}`,
		"screenshot": `{"base64": true}`,
		"set":        `{"path": "updates", "value": 5}`,
		"timeline":   `{"events": []}`,
		"touch":      `{"x": 1, "y": 1}`,
		"type":       `{"text": "a"}`,
		"video":      fmt.Sprintf(`{"ticks": 2, "output": %q}`, filepath.Join(t.TempDir(), "v.gif")),
		"wait":       `{"changed": "updates"}`,
		"watch":      `{"path": "updates"}`,
		"why":        `{"path": "updates"}`,
		"window":     `{"action": "focus"}`,
	}
	decode := func(verb *catalog.Verb) catalog.Params {
		members := must(catalog.Members([]byte(parameters[verb.Name])))(t)
		return must(verb.Decode(members))(t)
	}

	exit := catalog.Find("exit")
	var calls []catalog.Params
	for _, verb := range catalog.Verbs() {
		if verb != exit {
			calls = append(calls, decode(verb))
		}
	}
	return append(calls, decode(exit))
}
