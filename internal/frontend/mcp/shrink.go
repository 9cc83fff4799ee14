package mcp

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// These are in bytes, of which a token has about three.
const (
	resultBudget = 12_000
	pageBudget   = 8_000
	errorBudget  = 4_000
	// leastBudget holds any number, and the start of anything else.
	leastBudget = 64
)

// memberOverhead is what a member takes in JSON besides its name and its value.
const memberOverhead = len(`"":,`)

// fitting returns how many of the first values fit a budget, and at least one if there is any.
func fitting(values []json.RawMessage, budget int) int {
	for i, value := range values {
		budget -= len(value) + len(",")
		if budget < 0 {
			return max(i, 1)
		}
	}
	return len(values)
}

// shrink returns a value of the same type that is about as long as budget, or
// shorter. Strings and lists lose their ends, and an object's short members stay whole.
func shrink(value json.RawMessage, budget int) json.RawMessage {
	budget = max(budget, leastBudget)
	if len(value) <= budget {
		return value
	}
	var text string
	if json.Unmarshal(value, &text) == nil {
		return shrinkString(text, budget)
	}
	var list []json.RawMessage
	if json.Unmarshal(value, &list) == nil {
		return shrinkList(list, budget)
	}
	members, err := catalog.Members(value)
	if err != nil {
		return value
	}
	return shrinkObject(members, budget)
}

// shrinkString tries shorter and shorter cuts, as a character takes from one to six bytes.
func shrinkString(text string, budget int) json.RawMessage {
	for runes := budget; ; runes = runes * 3 / 4 {
		if value := words.JSONOrNil(words.Clip(text, runes)); len(value) <= budget {
			return value
		}
	}
}

func shrinkList(list []json.RawMessage, budget int) json.RawMessage {
	list = list[:fitting(list, budget)]
	if len(list) == 1 {
		list[0] = shrink(list[0], budget-len("[]"))
	}
	return words.JSONOrNil(list)
}

func shrinkObject(members []catalog.Member, budget int) json.RawMessage {
	// As many members are kept as would fit if each were shrunk as far as it can be.
	smallest := make([]json.RawMessage, len(members))
	for i, member := range members {
		start := member.Value[:min(len(member.Value), leastBudget)]
		smallest[i] = slices.Concat([]byte(member.Name), []byte(`"":`), start)
	}
	members = members[:fitting(smallest, budget)]

	bySize := make([]*catalog.Member, len(members))
	for i := range members {
		members[i].Name = words.Clip(members[i].Name, 4*leastBudget)
		budget -= len(members[i].Name) + memberOverhead
		bySize[i] = &members[i]
	}
	// The short ones go first, and leave the rest of their share to the long ones.
	slices.SortStableFunc(bySize, func(a, b *catalog.Member) int { return len(a.Value) - len(b.Value) })
	for i, member := range bySize {
		member.Value = shrink(member.Value, budget/(len(bySize)-i))
		budget -= len(member.Value)
	}
	return objectOf(members)
}

// objectOf writes members as a JSON object, in their order.
func objectOf(members []catalog.Member) json.RawMessage {
	object := []byte{'{'}
	for i, member := range members {
		if i > 0 {
			object = append(object, ',')
		}
		object = fmt.Appendf(object, "%s:%s", words.JSONOrNil(member.Name), member.Value)
	}
	return append(object, '}')
}
