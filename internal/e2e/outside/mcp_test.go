package outside

import (
	"bytes"
	"encoding/json"
	"image/png"
	"path/filepath"
	"slices"
	"testing"
)

type textLine struct{ Text string }

// toolResult has the parts of an MCP tool's result that the test reads.
type toolResult struct {
	IsError           bool
	Content           []struct{ Data []byte }
	StructuredContent struct {
		Texts []textLine
		Scale float64
	}
}

// callWithTypeScript makes some calls, given as JSON, through typescript/client.js in the examples' folder. The
// server is a command or a URL. It returns their results, and the JSON of those for messages.
func callWithTypeScript(t *testing.T, server, calls string) ([]toolResult, string) {
	t.Helper()
	client := must(filepath.Abs("typescript"))(t)
	installPackages(t, client)
	out := run(t, 0, filepath.Join(checkout, "examples"), "node", filepath.Join(client, "client.js"), server, calls)
	var results []toolResult
	noError(t, json.Unmarshal([]byte(out), &results))
	return results, out
}

func TestTheTypeScriptSDKPlaysTheEnginesUIExample(t *testing.T) {
	results, out := callWithTypeScript(t, ebipilot, `[
		{"name": "launch", "arguments": {"target": "github.com/hajimehoshi/ebiten/v2/examples/ui", "look": ["text"]}},
		{"name": "mouse", "arguments": {"text": "Button 2"}},
		{"name": "text", "arguments": {}},
		{"name": "screenshot", "arguments": {"max_size": 320}},
		{"name": "mouse", "arguments": {"text": "Button"}},
		{"name": "exit", "arguments": {}}
	]`)
	// These are indexes into the calls.
	const (
		launchCall     = 0
		textCall       = 2
		screenshotCall = 3
		ambiguousClick = 4
	)
	for i, result := range results {
		shouldFail := i == ambiguousClick
		if result.IsError != shouldFail {
			t.Fatalf("call %d went wrong:\n%s", i, out)
		}
	}

	before := results[launchCall].StructuredContent.Texts
	after := results[textCall].StructuredContent.Texts
	want := slices.Concat(before, []textLine{{Text: "Button 2 Pressed"}})
	if len(before) != 3 || !slices.Equal(after, want) {
		t.Errorf("the screen read %v, and then %v", before, after)
	}

	shot := results[screenshotCall]
	size := must(png.DecodeConfig(bytes.NewReader(shot.Content[1].Data)))(t)
	if size.Width != 320 || shot.StructuredContent.Scale != 0.5 {
		t.Errorf("the picture is %dx%d, at scale %v", size.Width, size.Height, shot.StructuredContent.Scale)
	}
}

func TestOverHTTPAGameOutlastsItsClient(t *testing.T) {
	url := startServer(t, newProject(t), "mcp", "--http", "localhost:0")
	callWithTypeScript(t, url, `[
		{"name": "launch", "arguments": {"target": "./coins"}},
		{"name": "mouse", "arguments": {"text": "Add"}}
	]`)
	results, out := callWithTypeScript(t, url, `[{"name": "text", "arguments": {"find": "Score"}}]`)
	if !slices.Equal(results[0].StructuredContent.Texts, []textLine{{Text: "Score 1"}}) {
		t.Errorf("the second client got %s", out)
	}
}
