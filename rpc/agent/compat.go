package agent

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/custom"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
)

// This file is all that the agent does for autoebiten's own client.

// answerCompat answers the one method whose result is not an object.
func answerCompat(method string) (json.RawMessage, bool) {
	if method != "list_custom_commands" {
		return nil, false
	}
	names, _ := json.Marshal(custom.Names()) // Strings always encode.
	return names, true
}

// adaptCompat rewrites that client's parameters as the verb declares them.
func adaptCompat(verb *catalog.Verb, members []catalog.Member) []catalog.Member {
	switch verb.Name {
	case "screenshot":
		envelope.Take(&members, "sync") // Its name for async, which changes nothing.
	case "mouse":
		if exact, _ := envelope.Take(&members, "exact"); string(exact) != "true" {
			return adaptMouse(members)
		}
	}
	return members
}

// adaptMouse reads 0,0 with a button as "leave the cursor". That client cannot
// tell zero from absent, so without a button absent is 0.
func adaptMouse(members []catalog.Member) []catalog.Member {
	text := func(name string) (value string) {
		if i := slices.IndexFunc(members, func(m catalog.Member) bool { return m.Name == name }); i >= 0 {
			_ = json.Unmarshal(members[i].Value, &value) // Decode reports a wrong type.
		}
		return strings.ToLower(value)
	}
	isCoordinate := func(m catalog.Member) bool { return m.Name == "x" || m.Name == "y" }
	atOrigin := !slices.ContainsFunc(members, func(m catalog.Member) bool {
		n, whole := catalog.ParseInteger(m.Value)
		return isCoordinate(m) && (n != 0 || !whole)
	})
	if !atOrigin || slices.ContainsFunc(members, func(m catalog.Member) bool { return m.Name == "dx" || m.Name == "dy" }) {
		return members
	}
	moves := text("action") == "position" || text("action") == "" && text("button") == ""
	members = slices.DeleteFunc(members, isCoordinate)
	if moves {
		members = append(members, catalog.Member{Name: "x", Value: json.RawMessage("0")})
	}
	return members
}
