package rpc

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// An entity is shown this deep, and this many of them, unless told otherwise.
const (
	entityDepth = 4
	entityLimit = 20
)

// Entities lists the entities in the game's donburi, ark and arche worlds.
type Entities struct {
	returns[EntitiesResult]
	With   []string `json:"with" help:"keep the entities that have all these components, comma-separated"`
	Where  string   `json:"where" help:"keep the entities that meet a condition, such as 'Health.Points < 5'"`
	Fields []string `json:"fields" help:"show only these paths of each entity, comma-separated"`
	Depth  int      `json:"depth" min:"0" max:"1000" help:"how many levels to open; 0 means 4"`
	Limit  int      `json:"limit" min:"0" help:"how many entities to show; 0 means 20"`
	Offset int      `json:"offset" min:"0" help:"how many entities to skip, for paging"`
}

// EntitiesResult has some of the entities that matched.
type EntitiesResult struct {
	Reply
	// Matched counts all that did.
	Matched int `json:"matched"`
	// Entities is a list with an object for each entity shown, of its components by name.
	Entities json.RawMessage `json:"entities"`
	// Paths has the path of each, for state, set and conditions.
	Paths []string `json:"paths"`
	// Components says how many of the entities that With kept have each component.
	Components map[string]int `json:"components"`
	// Truncated is set when a limit left something out.
	Truncated bool `json:"truncated,omitempty"`
}

func init() {
	catalog.Declare(catalog.Spec[Entities, EntitiesResult]{
		Doc: catalog.Doc{
			Name:    "entities",
			Group:   catalog.GroupObserve,
			Summary: "List the entities of a donburi, ark or arche world",
			Help:    "Each comes with its components by name, and with a path that state, set and conditions take.",
			Example: "ebipilot entities\n" +
				"ebipilot entities --with Position,Enemy --where 'Health.Points < 5' --fields Position",
		},
		Traits: catalog.Traits{ReadOnly: true, Unpatched: true},
		Check:  checkEntities,
		Text:   entitiesText,
	})
}

func checkEntities(p *Entities) error {
	p.With = splitFields(p.With)
	p.Fields = splitFields(p.Fields)
	p.Depth = cmp.Or(p.Depth, entityDepth)
	p.Limit = cmp.Or(p.Limit, entityLimit)
	if slices.Contains(p.With, "") {
		return catalog.Errorf("with", "with has an empty name")
	}
	if p.Where != "" {
		if _, err := expr.ParseCondition(p.Where); err != nil {
			return catalog.InField("where", err)
		}
	}
	return checkPaths("fields", p.Fields...)
}

func entitiesText(p Entities, r EntitiesResult) string {
	noun := "entities"
	if r.Matched == 1 {
		noun = "entity"
	}
	lines := []string{fmt.Sprintf("OK: %d %s", r.Matched, noun)}
	if p.With == nil && p.Where == "" {
		lines = append(lines, "components: "+componentCounts(r.Components))
	}
	var entities []json.RawMessage
	// The game has written this list.
	_ = json.Unmarshal(r.Entities, &entities)
	for i, entity := range entities {
		lines = append(lines, fmt.Sprintf("%s = %s", r.Paths[i], entity))
	}
	if next := p.Offset + len(entities); next < r.Matched {
		lines = append(lines, fmt.Sprintf("… %d of %d shown; --offset %d has the next", len(entities), r.Matched, next))
	}
	return strings.Join(lines, "\n")
}

func componentCounts(counts map[string]int) string {
	var parts []string
	for name, count := range counts {
		parts = append(parts, fmt.Sprintf("%s %d", name, count))
	}
	slices.Sort(parts)
	return cmp.Or(strings.Join(parts, ", "), "none")
}
