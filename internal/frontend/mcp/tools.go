package mcp

import (
	"reflect"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// tools returns the server's own tools, and one for each verb that has the trait Tool.
func tools() []tool {
	all := []tool{
		listTool(), launchTool(), attachTool(), scriptTool(), runTool(), testTool(), verifyTool(), exploreTool(),
		compareTool(),
	}
	for _, verb := range catalog.Verbs() {
		if verb.Tool {
			all = append(all, verbTool(verb))
		}
	}
	return all
}

// verbTool derives a tool from a verb's declaration.
func verbTool(verb *catalog.Verb) tool {
	relaunches := verb.Result == reflect.TypeFor[rpc.Relaunched]()
	t := tool{
		name:        verb.Name,
		description: verb.Summary,
		verb:        verb,
		result:      verb.Result,
		readOnly:    verb.ReadOnly,
		looks:       verb.RunsTicks || verb.Recorded || relaunches,
		waits:       verb.Params.Implements(reflect.TypeFor[rpc.Gesture]()),
		run:         (*call).callVerb,
	}
	adapt(&t)
	return t
}

// adapt changes the few tools whose verb does not suit an agent as it is.
func adapt(t *tool) {
	switch t.verb {
	case catalog.Of(rpc.Screenshot{}):
		t.description = "See the last frame. max_size is 1024 by default"
		t.run = (*call).screenshot
	case catalog.Of(rpc.Rewind{}):
		t.description = "Go back"
	case catalog.Of(rpc.Reload{}):
		t.description = "Rebuild, and replay to this tick"
	case catalog.Of(rpc.Exit{}):
		t.run = (*call).exit
	case catalog.Of(rpc.Set{}):
		t.run = (*call).set
	case catalog.Of(rpc.State{}):
		t.more = "read a deeper path, or give depth, limit, fields or offset"
	case catalog.Of(rpc.Scene{}):
		t.more = "give a smaller limit, and offset"
	case catalog.Of(rpc.Text{}):
		paging{list: "texts"}.apply(t)
	case catalog.Of(rpc.Logs{}):
		paging{list: "lines", fromEnd: true}.apply(t)
	case catalog.Of(rpc.Events{}):
		paging{list: "events", fromEnd: true}.apply(t)
	}
}
