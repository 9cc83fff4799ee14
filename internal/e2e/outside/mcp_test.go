package outside

import (
	"bytes"
	"encoding/json"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestTheTypeScriptSDKPlaysTheEnginesUIExample(t *testing.T) {
	client := filepath.Join(checkout, "internal", "outside", "typescript")
	if _, err := os.Stat(filepath.Join(client, "node_modules", ".package-lock.json")); err != nil {
		run(t, 0, client, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	}
	out := run(t, 0, filepath.Join(checkout, "examples"), "node", filepath.Join(client, "client.js"), ebipilot, `[
		{"name": "launch", "arguments": {"target": "github.com/hajimehoshi/ebiten/v2/examples/ui", "look": ["text"]}},
		{"name": "mouse", "arguments": {"text": "Button 2"}},
		{"name": "text", "arguments": {}},
		{"name": "screenshot", "arguments": {"max_size": 320}},
		{"name": "mouse", "arguments": {"text": "Button"}},
		{"name": "exit", "arguments": {}}
	]`)
	type line struct{ Text string }
	var results []struct {
		IsError           bool
		Content           []struct{ Data []byte }
		StructuredContent struct {
			Texts []line
			Scale float64
		}
	}
	ok(t, json.Unmarshal([]byte(out), &results))
	for i, r := range results {
		if r.IsError != (i == 4) {
			t.Fatalf("call %d went wrong:\n%s", i, out)
		}
	}
	pressed := line{"Button 2 Pressed"}
	if before, after := results[0].StructuredContent.Texts, results[2].StructuredContent.Texts; len(before) != 3 || !slices.Equal(after, append(before, pressed)) {
		t.Errorf("the screen read %v, and then %v", before, after)
	}
	if size := must(png.DecodeConfig(bytes.NewReader(results[3].Content[1].Data)))(t); size.Width != 320 || results[3].StructuredContent.Scale != 0.5 {
		t.Errorf("the picture is %dx%d", size.Width, size.Height)
	}
}
