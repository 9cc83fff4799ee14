package e2e

import (
	"fmt"
	"testing"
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
