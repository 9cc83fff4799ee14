package rpc

import (
	"encoding/json"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// Custom runs a command that the game has registered. The command's handler runs between ticks.
// If it does not answer at once, ticks run until it does or the deadline passes.
type Custom struct {
	returns[CustomResult]
	Name    string `json:"name" short:"n" arg:"word" required:"true" complete:"list_custom" help:"the command's name"`
	Request string `json:"request" short:"r" arg:"rest" help:"the text to give its handler"`
	Async   bool   `json:"async" help:"run no tick: if the handler puts off its answer, do without it"`
}

// CustomResult has the answer of a custom command's handler.
type CustomResult struct {
	Reply
	Response string `json:"response"`
}

// ListCustom asks for the names of the commands that [Custom] can run.
type ListCustom struct{ returns[ListCustomResult] }

// ListCustomResult has the game's commands, sorted, with ".state.NAME" for
// each state exporter.
type ListCustomResult struct {
	Reply
	Commands []string `json:"commands"`
}

func init() {
	catalog.Declare(catalog.Spec[Custom, CustomResult]{
		Doc: catalog.Doc{
			Name:    "custom",
			Group:   catalog.GroupCustom,
			Summary: "Run a command that the game has registered",
			Help: "The handler runs between ticks. If it puts off its answer, ticks run until it answers or the\n" +
				"deadline passes.",
			Example: "ebipilot custom heal 20\n" +
				"ebipilot custom --name spawn --request '{\"kind\": \"bat\"}'",
		},
		Traits: catalog.Traits{RunsTicks: true, Recorded: true, Unpatched: true},
		Text:   func(_ Custom, r CustomResult) string { return "OK: " + r.Response },
	})
	catalog.Declare(catalog.Spec[ListCustom, ListCustomResult]{
		Doc: catalog.Doc{
			Name:    "list_custom",
			Group:   catalog.GroupCustom,
			Summary: "List the game's commands and state exporters",
			Example: "ebipilot list_custom",
		},
		Traits: catalog.Traits{ReadOnly: true, Unpatched: true},
		Text:   listCustomText,
	})
}

func listCustomText(_ ListCustom, r ListCustomResult) string {
	if len(r.Commands) == 0 {
		return "OK: no custom commands registered"
	}
	return jsonList(r.Commands)
}

// jsonList returns names as a JSON list.
func jsonList(names []string) string {
	text, _ := json.Marshal(names) // Strings always encode.
	return string(text)
}
