package sentence

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxEvents is how many of a timeline's inputs are worded.
const maxEvents = 3

var (
	// keyPrefix matches the start of the engine's name for each key of a chord.
	keyPrefix = regexp.MustCompile(`(^|\+)Key`)
	// namedButton matches the engine's name for a mouse button that has no number.
	namedButton = regexp.MustCompile(`^MouseButton(\D+)$`)
)

// show returns the value of a field that is set, without the quotes and brackets of JSON.
func (c call) show(field catalog.Field) string {
	raw := c.members[field.Name]
	if timeline, ok := c.params.(rpc.Timeline); ok && field.Type == catalog.JSON {
		return showEvents(timeline.Events)
	}
	var text string
	var list []string
	switch {
	case field.Type == catalog.JSON:
		return string(raw)
	case json.Unmarshal(raw, &list) == nil:
		return strings.Join(list, ", ")
	case json.Unmarshal(raw, &text) != nil:
		return string(raw)
	case field.Name == "key":
		return keyPrefix.ReplaceAllString(text, "$1")
	case field.Name == "button" && namedButton.MatchString(text):
		return strings.ToLower(namedButton.ReplaceAllString(text, "$1"))
	}
	return text
}

func showEvents(events rpc.Schedule) string {
	parts := []string{words.Count(len(events), "input")}
	for _, event := range events[:min(len(events), maxEvents)] {
		input := Of(event.Input)
		parts = append(parts, fmt.Sprintf("at %d, %s%s", event.At, strings.ToLower(input[:1]), input[1:]))
	}
	if len(events) > maxEvents {
		parts = append(parts, "…")
	}
	return strings.Join(parts, "; ")
}
