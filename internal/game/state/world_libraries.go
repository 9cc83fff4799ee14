package state

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// libraries returns all that is known of the insides of donburi, ark and arche.
func libraries() []library {
	return []library{
		{
			marks:      []string{"archetypes", "components", "index", "destroyed"},
			archetypes: donburiArchetypes,
			components: donburiComponents,
		},
		{
			marks:      []string{"storage", "resources"},
			archetypes: arkArchetypes,
			components: func(world reflect.Value) []component { return registered(inside(world, "storage")) },
		},
		{
			marks:      []string{"nodes", "entityPool", "registry"},
			archetypes: archeArchetypes,
			components: registered,
		},
	}
}

// inside follows fields, by their Go names, or elements through a library's own values.
func inside(v reflect.Value, segments ...any) reflect.Value {
	for _, segment := range segments {
		next, found := child(unwrap(v), fmt.Sprint(segment))
		if !found {
			panic(fmt.Sprintf("this release of the entity library has no %v where ebipilot looks for it", segment))
		}
		v = next
	}
	return v
}

func elementsOf(list reflect.Value) []reflect.Value {
	list = unwrap(list)
	elements := make([]reflect.Value, list.Len())
	for i := range elements {
		elements[i] = list.Index(i)
	}
	return elements
}

func typeIn(v reflect.Value) reflect.Type { return v.Interface().(reflect.Type) }

// donburiArchetypes reads donburi's storage, which has a pointer for each component of each entity.
func donburiArchetypes(world reflect.Value, wanted groupFilter) []archetype {
	// The low half of an entity is its version.
	const idShift = 32

	variables := pointerVariables()
	var archetypes []archetype
	for _, source := range elementsOf(inside(world, "archetypes")) {
		var a archetype
		for _, entity := range elementsOf(inside(source, "entities")) {
			a.ids = append(a.ids, uint32(entity.Uint()>>idShift))
		}
		if a.ids == nil || !wanted(a.ids) {
			continue
		}
		index := inside(source, "index").Int()
		for _, componentType := range elementsOf(inside(source, "layout", "componentTypes")) {
			c := donburiComponent(componentType.Elem(), variables)
			pointers := inside(world, "components", "storages", inside(componentType, "id").Int(), "storages", index)
			at := func(i int) reflect.Value { return reflect.NewAt(c.typ, pointers.Index(i).UnsafePointer()) }
			a.columns = append(a.columns, column{component: c, at: at})
		}
		if !slices.ContainsFunc(a.columns, isDonburiEventBus) {
			archetypes = append(archetypes, a)
		}
	}
	return archetypes
}

// isDonburiEventBus reports whether a column marks one of the entities in which donburi queues events. Their
// other component is declared as the event's type and holds something else, so it must not be read.
func isDonburiEventBus(c column) bool { return c.typ.Name() == "eventTypeData" }

// donburiComponent takes a *ComponentType. A game knows one by the variable that holds it, as
// several may share a type: all tags do. By donburi's custom the type of Position is PositionData.
func donburiComponent(componentType reflect.Value, variables namedPointers) component {
	name, _, _ := strings.Cut(inside(componentType, "name").String(), "[")
	if short := strings.TrimSuffix(name, "Data"); short != "" {
		name = short
	}
	if variable, found := variables[componentType.UnsafePointer()]; found {
		name = variable.name
	}
	return component{name: asFieldName(name), typ: typeIn(inside(componentType, "typ"))}
}

// donburiComponents also has those that the game has declared and not yet given to any entity.
func donburiComponents(world reflect.Value) []component {
	variables := pointerVariables()
	var components []component
	for _, source := range elementsOf(inside(world, "archetypes")) {
		for _, componentType := range elementsOf(inside(source, "layout", "componentTypes")) {
			components = append(components, donburiComponent(componentType.Elem(), variables))
		}
	}
	for _, variable := range variables {
		t := variable.pointer.Type().Elem()
		if t.PkgPath() == world.Type().PkgPath() && strings.HasPrefix(t.Name(), "ComponentType[") {
			components = append(components, donburiComponent(variable.pointer, variables))
		}
	}
	return components
}

// arkArchetypes reads ark's tables, which have an array for the entities and for each component.
func arkArchetypes(world reflect.Value, _ groupFilter) []archetype {
	var archetypes []archetype
	for _, table := range elementsOf(inside(world, "storage", "tables")) {
		var arrays []reflect.Value
		for _, source := range elementsOf(inside(table, "columns")) {
			arrays = append(arrays, inside(source, "data"))
		}
		count := int(inside(table, "len").Uint())
		archetypes = append(archetypes, archetypeOfArrays(count, inside(table, "entities", "data"), arrays))
	}
	return archetypes
}

// archeArchetypes reads arche's archetypes, which are like ark's tables. It finds them through the
// entities, as they are kept in several places.
func archeArchetypes(world reflect.Value, _ groupFilter) []archetype {
	var archetypes []archetype
	seen := map[uintptr]bool{}
	for _, entity := range elementsOf(inside(world, "entities")) {
		source := inside(entity, "arch")
		if source.IsNil() || seen[source.Pointer()] {
			continue
		}
		seen[source.Pointer()] = true
		count := int(inside(source, "len").Uint())
		arrays := elementsOf(inside(source, "buffers"))
		archetypes = append(archetypes, archetypeOfArrays(count, inside(source, "entityBuffer"), arrays))
	}
	return archetypes
}

// archetypeOfArrays takes reflect.Values of the library's, each an array with room for more than count.
func archetypeOfArrays(count int, entities reflect.Value, arrays []reflect.Value) archetype {
	var a archetype
	if count == 0 {
		return a
	}
	entities = unwrap(entities)
	for i := range count {
		a.ids = append(a.ids, uint32(inside(entities.Index(i), "id").Uint()))
	}
	for _, wrapped := range arrays {
		array := unwrap(wrapped)
		at := func(i int) reflect.Value { return array.Index(i).Addr() }
		a.columns = append(a.columns, column{component: componentOfType(array.Type().Elem()), at: at})
	}
	return a
}

// registered lists the components in the registry that ark's storage and arche's world have.
func registered(holder reflect.Value) []component {
	var components []component
	for _, t := range elementsOf(inside(holder, "registry", "Types")) {
		if !t.IsNil() {
			components = append(components, componentOfType(typeIn(t)))
		}
	}
	return components
}
