package mcp

import (
	"encoding/json"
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

// fitting returns how many of the first values fit a budget, and at least one if there is any.
func fitting(values []json.RawMessage, budget int) int {
	for i, v := range values {
		if budget -= len(v) + 1; budget < 0 {
			return max(i, 1)
		}
	}
	return len(values)
}

// shrink returns a value of the same type that is about as long as budget, or
// shorter. Strings and lists lose their ends, and an object's short members stay whole.
func shrink(value json.RawMessage, budget int) json.RawMessage {
	if budget = max(budget, leastBudget); len(value) <= budget {
		return value
	}
	var text string
	var list []json.RawMessage
	if json.Unmarshal(value, &text) == nil {
		for runes := budget; len(value) > budget; runes = runes * 3 / 4 {
			value = words.MustJSON(words.Clip(text, runes))
		}
		return value
	}
	if json.Unmarshal(value, &list) == nil {
		if list = list[:fitting(list, budget)]; len(list) == 1 {
			list[0] = shrink(list[0], budget-2)
		}
		return words.MustJSON(list)
	}
	members, err := catalog.Members(value)
	if err != nil {
		return value
	}
	least := make([]json.RawMessage, len(members))
	for i, m := range members {
		least[i] = slices.Concat([]byte(m.Name), []byte(`"":`), m.Value[:min(len(m.Value), leastBudget)])
	}
	members = members[:fitting(least, budget)]
	order := make([]*catalog.Member, len(members))
	for i := range members {
		members[i].Name = words.Clip(members[i].Name, 4*leastBudget)
		order[i], budget = &members[i], budget-len(members[i].Name)-len(`"":,`)
	}
	slices.SortStableFunc(order, func(a, b *catalog.Member) int { return len(a.Value) - len(b.Value) })
	for i, m := range order {
		m.Value = shrink(m.Value, budget/(len(order)-i))
		budget -= len(m.Value)
	}
	return objectOf(members)
}

func objectOf(members []catalog.Member) json.RawMessage {
	object := []byte{'{'}
	for i, m := range members {
		if i > 0 {
			object = append(object, ',')
		}
		object = append(append(append(object, words.MustJSON(m.Name)...), ':'), m.Value...)
	}
	return append(object, '}')
}
