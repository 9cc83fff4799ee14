package verbs

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
)

// This file is all that the agent does for autoebiten's own client.

// answerCompat answers the one method whose result is not an object.
func answerCompat(method string) (json.RawMessage, bool) {
	if method != "list_custom_commands" {
		return nil, false
	}
	// Strings always encode.
	names, _ := json.Marshal(registry.CommandNames())
	return names, true
}

// adaptCompat rewrites the parameters of autoebiten's client as the verb declares them.
func adaptCompat(verb *catalog.Verb, members []catalog.Member) []catalog.Member {
	switch verb.Name {
	case "screenshot":
		// This is that client's name for async, which changes nothing in a screenshot.
		envelope.Take(&members, "sync")
	case "mouse":
		// ebipilot's own client says exact, as it can tell zero from absent.
		if exact, _ := envelope.Take(&members, "exact"); string(exact) != "true" {
			return adaptMouse(members)
		}
	}
	return members
}

// adaptMouse reads 0,0 with a button as "leave the cursor". autoebiten's client cannot
// tell zero from absent, so without a button absent is 0.
func adaptMouse(members []catalog.Member) []catalog.Member {
	if slices.ContainsFunc(members, isNonzeroCoordinate) || slices.ContainsFunc(members, isOtherPosition) {
		return members
	}
	action := lowerText(members, "action")
	button := lowerText(members, "button")
	moves := action == "position" || (action == "" && button == "")
	members = slices.DeleteFunc(members, isCoordinate)
	if moves {
		members = append(members, catalog.Member{Name: "x", Value: json.RawMessage("0")})
	}
	return members
}

func isCoordinate(m catalog.Member) bool { return m.Name == "x" || m.Name == "y" }

// isOtherPosition is true of the members that give a position in a way that autoebiten lacks.
func isOtherPosition(m catalog.Member) bool {
	return slices.Contains([]string{"dx", "dy", "text", "sprite", "image"}, m.Name)
}

func isNonzeroCoordinate(m catalog.Member) bool {
	if !isCoordinate(m) {
		return false
	}
	n, whole := catalog.ParseInteger(m.Value)
	return n != 0 || !whole
}

// lowerText returns a member's string in lower case, or "" if there is none.
func lowerText(members []catalog.Member, name string) string {
	i := slices.IndexFunc(members, func(m catalog.Member) bool { return m.Name == name })
	if i < 0 {
		return ""
	}
	var text string
	// A value of another type is reported when the members are decoded.
	_ = json.Unmarshal(members[i].Value, &text)
	return strings.ToLower(text)
}
