package state

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"
)

// The worlds in this file have the shapes of the libraries' own, as far as they are read. Each has the
// same entities: 1 has a place, and 7 and 4 have a place and health.

type Place struct{ X int }

type Health struct{ Points int }

type Shield struct{}

func donburiShapedWorld() any {
	type componentType struct {
		id   int
		typ  reflect.Type
		name string
	}
	type layout struct{ componentTypes []any }
	type archetype struct {
		index    int
		entities []uint64
		layout   *layout
	}
	type storage struct{ storages [][]unsafe.Pointer }
	type components struct{ storages []*storage }
	type world struct {
		index, destroyed []int
		components       *components
		archetypes       []*archetype
	}
	type eventTypeData struct{}

	place := &componentType{id: 1, typ: reflect.TypeFor[Place](), name: "PlaceData"}
	health := &componentType{id: 2, typ: reflect.TypeFor[Health](), name: "Health"}
	shield := &componentType{id: 3, typ: reflect.TypeFor[Shield](), name: "Shield"}
	bus := &componentType{id: 4, typ: reflect.TypeFor[eventTypeData](), name: "eventTypeData"}
	places := [][]unsafe.Pointer{
		{unsafe.Pointer(&Place{X: 10})},
		{unsafe.Pointer(&Place{X: 70}), unsafe.Pointer(&Place{X: 40})},
	}
	healths := [][]unsafe.Pointer{nil, {unsafe.Pointer(&Health{Points: 7}), unsafe.Pointer(&Health{Points: 4})}}
	buses := [][]unsafe.Pointer{3: {nil}}
	return &world{
		index:      nil,
		destroyed:  nil,
		components: &components{storages: []*storage{1: {storages: places}, 2: {storages: healths}, 4: {storages: buses}}},
		archetypes: []*archetype{
			{index: 0, entities: []uint64{1<<32 + 5}, layout: &layout{componentTypes: []any{place}}},
			{index: 1, entities: []uint64{7 << 32, 4 << 32}, layout: &layout{componentTypes: []any{place, health}}},
			{index: 2, layout: &layout{componentTypes: []any{shield}}},
			{index: 3, entities: []uint64{9 << 32}, layout: &layout{componentTypes: []any{bus}}},
		},
	}
}

type shapedEntity struct{ id uint32 }

type shapedRegistry struct{ Types []reflect.Type }

func newShapedRegistry() shapedRegistry {
	types := []reflect.Type{reflect.TypeFor[Place](), reflect.TypeFor[Health](), reflect.TypeFor[Shield](), nil}
	return shapedRegistry{Types: types}
}

// arrayOf returns an array with room for one more element, as ark and arche make them.
func arrayOf[T any](elements ...T) reflect.Value {
	array := reflect.New(reflect.ArrayOf(len(elements)+1, reflect.TypeFor[T]())).Elem()
	reflect.Copy(array, reflect.ValueOf(elements))
	return array
}

func arkShapedWorld() any {
	type column struct{ data reflect.Value }
	type table struct {
		entities column
		columns  []column
		len      uint32
	}
	type storage struct {
		tables   []table
		registry shapedRegistry
	}
	type World struct {
		resources []any
		storage   storage
	}
	return World{resources: nil, storage: storage{registry: newShapedRegistry(), tables: []table{
		{},
		{len: 1, entities: column{data: arrayOf(shapedEntity{id: 1})}, columns: []column{{data: arrayOf(Place{X: 10})}}},
		{len: 2, entities: column{data: arrayOf(shapedEntity{id: 7}, shapedEntity{id: 4})}, columns: []column{
			{data: arrayOf(Place{X: 70}, Place{X: 40})},
			{data: arrayOf(Health{Points: 7}, Health{Points: 4})},
		}},
	}}}
}

func archeShapedWorld() any {
	type archetypeData struct {
		entityBuffer reflect.Value
		buffers      []reflect.Value
	}
	type archetype struct {
		*archetypeData
		len uint32
	}
	type entityIndex struct{ arch *archetype }
	type World struct {
		nodes, entityPool []int
		entities          []entityIndex
		registry          shapedRegistry
	}
	placed := &archetype{len: 1, archetypeData: &archetypeData{
		entityBuffer: arrayOf(shapedEntity{id: 1}),
		buffers:      []reflect.Value{arrayOf(Place{X: 10})},
	}}
	living := &archetype{len: 2, archetypeData: &archetypeData{
		entityBuffer: arrayOf(shapedEntity{id: 7}, shapedEntity{id: 4}),
		buffers:      []reflect.Value{arrayOf(Place{X: 70}, Place{X: 40}), arrayOf(Health{Points: 7}, Health{Points: 4})},
	}}
	entities := []entityIndex{1: {arch: placed}, 4: {arch: living}, 7: {arch: living}}
	return &World{nodes: nil, entityPool: nil, registry: newShapedRegistry(), entities: entities}
}

type entityGame struct{ scene any }

// onWorlds runs a test on a game with each library's world.
func onWorlds(t *testing.T, test func(t *testing.T, game *entityGame)) {
	worlds := map[string]func() any{"donburi": donburiShapedWorld, "ark": arkShapedWorld, "arche": archeShapedWorld}
	for name, makeWorld := range worlds {
		t.Run(name, func(t *testing.T) { test(t, &entityGame{scene: makeWorld()}) })
	}
}

func entityPath(t *testing.T, text string) Path {
	t.Helper()
	path, err := ParsePath(text)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func checkOnEntities(t *testing.T, game *entityGame, text string) (Verdict, error) {
	t.Helper()
	condition, err := ParseCondition(text)
	if err != nil {
		t.Fatal(err)
	}
	return condition.Check(Source{Root: game})
}

func TestEntitiesAreListedByComponent(t *testing.T) {
	onWorlds(t, func(t *testing.T, game *entityGame) {
		found, err := SelectEntities(game, []string{"place", "Health"}, Selection{})
		if err != nil {
			t.Fatal(err)
		}
		const want = `[{"Health":{"Points":4},"Place":{"X":40}},{"Health":{"Points":7},"Place":{"X":70}}]`
		if string(found.Value) != want || !slices.Equal(found.Keys, []string{"scene.entity[4]", "scene.entity[7]"}) {
			t.Errorf("got %s at %q", found.Value, found.Keys)
		}
		all, err := SelectEntities(game, nil, Selection{})
		if err != nil || all.Matched != 3 || all.Counts["Place"] != 3 || all.Counts["Health"] != 2 {
			t.Errorf("got %+v, %v", all, err)
		}
	})
}

func TestAMisspeltComponentIsNotAnEmptyList(t *testing.T) {
	onWorlds(t, func(t *testing.T, game *entityGame) {
		_, err := SelectEntities(game, []string{"Helth"}, Selection{})
		if !errors.Is(err, ErrPathNotFound) || !strings.Contains(err.Error(), `did you mean "Health"`) {
			t.Errorf("got %v", err)
		}
		conditions := map[string]bool{
			"len(entities(Helth)) == 0":                              false,
			"len(entities(Shield)) == 0":                             true,
			`count(entities(Place, "Health"), it.Place.X > 50) == 1`: true,
			"all(entities(Place), it.Place.X > 10)":                  false,
		}
		for text, want := range conditions {
			if verdict, err := checkOnEntities(t, game, text); err != nil || verdict.Holds != want {
				t.Errorf("%s: got %+v, %v", text, verdict, err)
			}
		}
	})
}

func TestAComponentCanBeSetButNotAnEntity(t *testing.T) {
	onWorlds(t, func(t *testing.T, game *entityGame) {
		before := (&Game{Value: game, Variables: noVariables}).Whole()
		if err := entityPath(t, "scene.entity[7].Health").Set(game, []byte(`{"Points": 1}`)); err != nil {
			t.Fatal(err)
		}
		if got, err := entityPath(t, "scene.entity[7].Health.Points").Query(game); got != 1 {
			t.Errorf("got %v, %v", got, err)
		}
		if after := (&Game{Value: game, Variables: noVariables}).Whole(); string(after) == string(before) {
			t.Error("a comparison does not see the change")
		}
		refused := []error{
			entityPath(t, "scene.entity[7]").Delete(game),
			entityPath(t, "scene.entity[7]").Set(game, []byte("null")),
			entityPath(t, "scene.entity").Set(game, []byte("null")),
		}
		for i, err := range refused {
			if err == nil || !strings.Contains(err.Error(), "cannot be added, replaced or removed") {
				t.Errorf("change %d: got %v", i, err)
			}
		}
	})
}

func noVariables() (map[string][]Variable, error) { return map[string][]Variable{}, nil }

func TestAWaitFindsAWorldThatComesLater(t *testing.T) {
	game := &entityGame{}
	condition, err := ParseCondition("len(entities(Health)) == 2")
	if err != nil {
		t.Fatal(err)
	}
	scenes := []any{nil, arkShapedWorld(), nil, []any{archeShapedWorld()}}
	for i, scene := range scenes {
		game.scene = scene
		if verdict, err := condition.Check(Source{Root: game}); err != nil || verdict.Holds != (scene != nil) {
			t.Errorf("scene %d: got %+v, %v", i, verdict, err)
		}
	}
}
