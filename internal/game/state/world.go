package state

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A world is the struct in which an entity library keeps everything, in tables that say nothing to a
// reader. Here it gets one more field, "entity", which has each entity's components by name. That
// field is made anew for each read, of pointers into the world, so a component can be set through it.

// entityField is the name of that field.
const entityField = "entity"

// entityTable is the type of that field. It maps an entity's id to a pointer to a row: a stand-in with
// a field for each component.
type entityTable map[uint32]any

var entityTableType = reflect.TypeFor[entityTable]()

// rowStandIn is the name of the type that a row stands in for.
const rowStandIn = "entity"

// library reads the worlds of one entity library. Its functions panic if the library's insides are
// not as they expect, which guard turns into an error.
type library struct {
	// marks are fields that the library's world has, and no other struct.
	marks []string
	// archetypes returns the entities, grouped by the components that they have. It may leave out
	// the groups that are not wanted.
	archetypes func(world reflect.Value, wanted groupFilter) []archetype
	// components returns every component that the world knows of, whether or not an entity has it.
	components func(world reflect.Value) []component
}

// groupFilter tells by its entities' ids whether an archetype is wanted.
type groupFilter func(ids []uint32) bool

func everyGroup([]uint32) bool { return true }

// component is a kind of data that entities can have.
type component struct {
	name string
	typ  reflect.Type
}

// archetype is some entities that have the same components.
type archetype struct {
	ids     []uint32
	columns []column
}

// column is one component of an archetype's entities.
type column struct {
	component
	// at returns a pointer to the component of the entity at an index.
	at func(index int) reflect.Value
}

// libraryOf returns the library whose world a struct type is, or nil. It goes by fields and not by
// package, so that a fork or a vendored copy is read too.
func libraryOf(t reflect.Type) *library {
	if !strings.EqualFold(t.Name(), "world") {
		return nil
	}
	for _, l := range libraries() {
		lacks := func(name string) bool {
			_, has := t.FieldByName(name)
			return !has
		}
		if !slices.ContainsFunc(l.marks, lacks) {
			return &l
		}
	}
	return nil
}

func isWorld(v reflect.Value) bool {
	return v.Kind() == reflect.Struct && shapeOf(v.Type()).library != nil
}

// table returns a world's entityField.
func (l *library) table(world reflect.Value) reflect.Value {
	return reflect.ValueOf(l.partOfTable(world, everyGroup))
}

func (l *library) partOfTable(world reflect.Value, wanted groupFilter) entityTable {
	table := entityTable{}
	for _, a := range l.archetypes(addressable(world), wanted) {
		if !wanted(a.ids) {
			continue
		}
		for i, row := range a.rows() {
			table[a.ids[i]] = row
		}
	}
	return table
}

// tableForOne returns enough of a world's entityField for a path that goes on, from its segment at index i, to one
// entity. Making all of it at each tick would cost more than the tick. ok is false for any other path.
func (p Path) tableForOne(parent reflect.Value, i int) (_ reflect.Value, ok bool) {
	if p.Segments[i] != entityField || i+1 == len(p.Segments) || p.selector(i+1) != nil || !isWorld(parent) {
		return reflect.Value{}, false
	}
	id, err := strconv.ParseUint(p.Segments[i+1], 10, 32)
	if err != nil {
		return reflect.Value{}, false
	}
	hasEntity := func(ids []uint32) bool { return slices.Contains(ids, uint32(id)) }
	table := shapeOf(parent.Type()).library.partOfTable(parent, hasEntity)
	// The error for an entity that is not there lists those that are.
	return reflect.ValueOf(table), len(table) > 0
}

// rows returns a pointer to a row for each entity.
func (a archetype) rows() []any {
	if len(a.ids) == 0 {
		return nil
	}
	columns := slices.Clone(a.columns)
	slices.SortStableFunc(columns, func(a, b column) int { return cmp.Compare(a.name, b.name) })
	structs := reflect.MakeSlice(reflect.SliceOf(rowType(columns)), len(a.ids), len(a.ids))
	rows := make([]any, len(a.ids))
	for i := range rows {
		row := structs.Index(i)
		for field, c := range columns {
			fieldOf(row, field).Set(c.at(i))
		}
		rows[i] = row.Addr().Interface()
	}
	return rows
}

func rowType(columns []column) reflect.Type {
	var fields []reflect.StructField
	uses := map[string]int{}
	for _, c := range columns {
		name := c.name
		uses[c.name]++
		if uses[c.name] > 1 {
			name += "_" + strconv.Itoa(uses[c.name])
		}
		fields = append(fields, asVariable(StandInField(rowStandIn, name, reflect.PointerTo(c.typ))))
	}
	return reflect.StructOf(fields)
}

// componentOfType names a component after its type, without any type arguments.
func componentOfType(t reflect.Type) component {
	name, _, _ := strings.Cut(t.Name(), "[")
	return component{name: asFieldName(name), typ: t}
}

// asFieldName makes any text a name that a struct's field can have.
func asFieldName(text string) string {
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, text)
	if strings.IndexFunc(name, unicode.IsLetter) != 0 {
		return "component" + name
	}
	return name
}

// isCalled reports whether a user may mean the component by this name: its own, or its type's.
func (c component) isCalled(name string) bool {
	return strings.EqualFold(name, c.name) || strings.EqualFold(name, componentOfType(c.typ).name)
}

// refuseEntities returns an error if the path ends, with its segment at index i, at a world's entityField or
// at one entity. Only the library can add or remove one; a change to the table would be lost.
func (e *editor) refuseEntities(parent reflect.Value, i int) error {
	if i != len(e.path.Segments)-1 || !parent.IsValid() {
		return nil
	}
	isTable := isWorld(parent) && strings.EqualFold(e.path.Segments[i], entityField)
	if isTable || parent.Type() == entityTableType {
		return fmt.Errorf("cannot change %s: an entity cannot be added, replaced or removed; set a component", e.path)
	}
	return nil
}
