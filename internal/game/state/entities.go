package state

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// SelectedEntities is what SelectEntities has found.
type SelectedEntities struct {
	// Selected has the path of each entity as its key.
	Selected
	// Counts has, for each component, how many of the entities with the wanted components have it.
	Counts map[string]int
}

// SelectEntities applies s to the entities that have all the named components, in every world that
// paths reach.
func SelectEntities(root any, with []string, s Selection) (SelectedEntities, error) {
	var result SelectedEntities
	err := guard(func() error {
		found, err := queryEntities(root, findWorlds(root), with)
		if err != nil {
			return err
		}
		result.Counts = found.counts
		if result.Selected, err = s.applyTo(root, Path{}, reflect.ValueOf(found.rows())); err != nil {
			return err
		}
		for i, key := range result.Keys {
			// The keys of a list are its indexes.
			index, _ := strconv.Atoi(key)
			result.Keys[i] = found.entities[index].path().String()
		}
		return nil
	})
	return result, err
}

// findWorlds returns the paths of the worlds, shortest first.
func findWorlds(root any) []Path {
	var paths []Path
	seen := map[identity]bool{}
	look := func(pl place, v value) bool {
		if !isWorld(v.composite) {
			return true
		}
		if id, ok := identify(v.composite); !ok || !seen[id] {
			seen[id] = true
			paths = append(paths, pl.path())
		}
		return true
	}
	// What cannot be read, or lies beyond the budget, is reported as no world.
	_, _ = Path{}.searchOutside(root, isWorld, look)
	return paths
}

// foundEntity is an entity that a query has picked.
type foundEntity struct {
	world *Path
	id    uint32
	row   any
}

func (e foundEntity) path() Path {
	return e.world.child(entityField).child(strconv.FormatUint(uint64(e.id), 10))
}

type foundEntities struct {
	entities []foundEntity
	counts   map[string]int
}

func (f foundEntities) rows() []any {
	rows := make([]any, len(f.entities))
	for i, entity := range f.entities {
		rows[i] = entity.row
	}
	return rows
}

// queryEntities returns the entities with all the named components, world by world and in order of id.
func queryEntities(root any, worlds []Path, with []string) (foundEntities, error) {
	if len(worlds) == 0 {
		return foundEntities{}, noEntitiesError("no world of donburi, ark or arche is in the game's state now")
	}
	found := foundEntities{counts: map[string]int{}}
	var known []component
	for i := range worlds {
		v, err := worlds[i].resolve(root)
		if err != nil {
			return foundEntities{}, err
		}
		world := addressable(unwrap(v))
		l := shapeOf(world.Type()).library
		known = append(known, l.components(world)...)
		found.add(&worlds[i], l.archetypes(world, everyGroup), with)
	}
	return found, checkComponentNames(with, known)
}

func (f *foundEntities) add(world *Path, archetypes []archetype, with []string) {
	first := len(f.entities)
	for _, a := range archetypes {
		if len(a.ids) == 0 || !a.hasAll(with) {
			continue
		}
		for _, c := range a.columns {
			f.counts[c.name] += len(a.ids)
		}
		for i, row := range a.rows() {
			f.entities = append(f.entities, foundEntity{world: world, id: a.ids[i], row: row})
		}
	}
	slices.SortFunc(f.entities[first:], func(a, b foundEntity) int { return cmp.Compare(a.id, b.id) })
}

func (a archetype) hasAll(names []string) bool {
	for _, name := range names {
		if !slices.ContainsFunc(a.columns, func(c column) bool { return c.isCalled(name) }) {
			return false
		}
	}
	return true
}

// checkComponentNames keeps a misspelt name from passing for a component that no entity has.
func checkComponentNames(wanted []string, known []component) error {
	for _, name := range wanted {
		if slices.ContainsFunc(known, func(c component) bool { return c.isCalled(name) }) {
			continue
		}
		var names []string
		for _, c := range known {
			names = append(names, c.name)
		}
		slices.Sort(names)
		names = slices.Compact(names)
		hint := words.DidYouMean(name, names)
		choices := listNames("components", names)
		return noEntitiesError(fmt.Sprintf("the game has no component %q yet; %s%s", name, choices, hint))
	}
	return nil
}

// noEntitiesError is a miss that a later tick may not have.
func noEntitiesError(cause string) error {
	return &pathError{path: Path{}.child("entities"), cause: func() string { return cause }, transient: true}
}

// callEntities gives the list of the entities that have the components which its arguments name.
func (e *evaluator) callEntities(n *node) (value, error) {
	var with []string
	for _, arg := range n.args {
		switch {
		case arg.kind == expr.PathNode:
			with = append(with, arg.text)
		case arg.literal.kind == stringKind:
			with = append(with, arg.literal.text)
		default:
			return value{}, fmt.Errorf("%s is not the name of a component", arg.text)
		}
	}
	// A search of the whole state is too slow for every tick of a wait.
	isGone := func(p Path) bool {
		v, err := p.resolve(e.source.Root)
		return err != nil || !isWorld(unwrap(v))
	}
	if len(n.worlds) == 0 || slices.ContainsFunc(n.worlds, isGone) {
		n.worlds = findWorlds(e.source.Root)
	}
	found, err := queryEntities(e.source.Root, n.worlds, with)
	if err != nil {
		return value{}, err
	}
	return valueOf(reflect.ValueOf(found.rows())), nil
}
