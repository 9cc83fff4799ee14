package explore

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const corridorRuns = 400

func TestASearchFindsThePositionAndTurnsBackForTheKey(t *testing.T) {
	for seed := range int64(5) {
		e := newCorridorSearch(t, seed)
		won := searchCorridor(t, e, corridorRuns)
		g := e.grids.grid()
		if won == nil {
			t.Fatalf("seed %d: there was no win, with the grid %v", seed, g)
		}
		if g.String() != "player.x,player.y" || g.CellSize.X != 16 {
			t.Errorf("seed %d: the grid is %s in %v", seed, g, g.CellSize)
		}
		if _, end, _ := newCorridor().play(t.Context(), *won, won.Ticks, false); end == nil {
			t.Errorf("seed %d: the plan does not win again", seed)
		}
		if again := searchCorridor(t, newCorridorSearch(t, seed), corridorRuns); !reflect.DeepEqual(won, again) {
			t.Errorf("seed %d: a second search played otherwise", seed)
		}
	}
}

func TestEverySeedSoonFindsThePosition(t *testing.T) {
	for seed := range int64(60) {
		e := newCorridorSearch(t, seed)
		for runs := 0; runs < 50 && e.grids.grid() == nil; runs++ {
			searchCorridor(t, e, 1)
		}
		if g := e.grids.grid(); g == nil || g.String() != "player.x,player.y" {
			t.Errorf("seed %d: the grid is %v", seed, g)
		}
	}
}

func TestTheCorridorIsTooHardWithoutAPosition(t *testing.T) {
	e := newCorridorSearch(t, 1)
	e.grids.seeks = false
	if searchCorridor(t, e, corridorRuns) != nil {
		t.Error("it was won, so the other tests show nothing")
	}
}

func TestEveryCellsWayLeadsToIt(t *testing.T) {
	e := newCorridorSearch(t, 1)
	searchCorridor(t, e, corridorRuns)
	if len(e.archive.cells) < corridorDoor/16 {
		t.Fatalf("there are %d cells", len(e.archive.cells))
	}
	for _, c := range e.archive.cells {
		game := newCorridor()
		_, _, err := game.play(t.Context(), c.way.plan, c.way.plan.Ticks, false)
		must(t, err)
		if game.x/16 != c.square.Column || game.hasKey != strings.Contains(c.stage.name, "hasKey = true") {
			t.Fatalf("the way to %v in %q ends at %d, with the key: %t", c.square, c.stage.name, game.x, game.hasKey)
		}
	}
}

func TestALaterSearchFindsTheCellsAgain(t *testing.T) {
	first := newCorridorSearch(t, 1)
	if searchCorridor(t, first, corridorRuns) == nil {
		t.Fatal("there was no win")
	}
	must(t, first.save())

	later := newCorridorSearch(t, 1)
	var err error
	later.stored, err = loadStore(first.Out, "corridor")
	must(t, err)
	later.grids.resume(later.stored.Grid)
	searchCorridor(t, later, 3)
	nearDoorWithKey := func(c *archiveCell) bool {
		return c.square.Column*16 > corridorDoor-2*pitSpacing && strings.Contains(c.stage.name, "hasKey")
	}
	if !slices.ContainsFunc(later.archive.cells, nearDoorWithKey) {
		t.Error("its first runs did not bring the key near the door")
	}
}

// visitAt returns a visit to a column, with changes that are written as "path=value".
func visitAt(column int, tick int64, changes ...string) probe.Visit {
	visit := probe.Visit{Square: probe.Square{Column: column}, Tick: tick}
	for _, change := range changes {
		path, value, _ := strings.Cut(change, "=")
		visit.Changes = append(visit.Changes, probe.Change{Path: path, Value: value})
	}
	return visit
}

func travel(a *archive, visits ...probe.Visit) *journey {
	j := newJourney()
	a.follow(j, visits, 0)
	a.add(j, plan{Ticks: visits[len(visits)-1].Tick}, false)
	return j
}

func stageNames(a *archive) []string {
	var names []string
	for _, s := range a.stages {
		names = append(names, s.name)
	}
	return names
}

func TestWhatChangesAnywhereIsNoise(t *testing.T) {
	a := newArchive()
	for run := range maxFactPlaces + 1 {
		travel(a, visitAt(0, 1, "key=false", "paused=false"), visitAt(1, 9, "key=true"))
		travel(a, visitAt(10*run, 1, "key=false", "paused=false"), visitAt(10*run+1, 9, "paused=true"))
		isFact := slices.Contains(stageNames(a), "paused = true")
		if isFact != (run < maxFactPlaces) {
			t.Errorf("after a pause at %d places the stages are %q", run+1, stageNames(a))
		}
	}
	if got := stageNames(a); !slices.Equal(got, []string{"", "key = true"}) {
		t.Errorf("the stages are %q", got)
	}
}

func TestCoinsAreDroppedBeforeAKeyOrTheLevels(t *testing.T) {
	a := newArchive()
	visits := []probe.Visit{visitAt(0, 0, "key=false", "level=0"), visitAt(1, 1, "key=true")}
	for i := range fewStages {
		coin := fmt.Sprintf("coins[%d].taken=", i)
		visits[0].Changes = append(visits[0].Changes, visitAt(0, 0, coin+"false").Changes...)
		// Each level starts far from where the last one ended.
		visits = append(visits, visitAt(100*i+100, 2, fmt.Sprint("level=", i+1)), visitAt(100*i+101, 3, coin+"true"))
	}
	travel(a, visits...)
	names := stageNames(a)
	if len(names) != fewStages+2 || names[len(names)-1] != "key = true, level = 12" {
		t.Errorf("the stages are %q", names)
	}
}

func TestACellKeepsTheShorterWayUnlessItIsDoomed(t *testing.T) {
	a := newArchive()
	ticksTo := func(column int) int64 { return a.byKey[cellKey{square: probe.Square{Column: column}}].way.plan.Ticks }
	travel(a, visitAt(0, 1), visitAt(2, 200), visitAt(4, 400))
	travel(a, visitAt(0, 1), visitAt(2, 300), visitAt(4, 350))
	if ticksTo(2) != 200 || ticksTo(4) != 350 {
		t.Errorf("the ways take %d and %d ticks", ticksTo(2), ticksTo(4))
	}

	// This run is quicker, but is put back at the start just after its last cell.
	j := travel(a, visitAt(0, 1), visitAt(2, 50), visitAt(4, 100), visitAt(0, 110), visitAt(1, 120))
	if !j.lost || ticksTo(1) != 120 || ticksTo(2) != 50 || ticksTo(4) != 350 {
		t.Errorf("lost is %t, and the ways take %d, %d and %d ticks", j.lost, ticksTo(1), ticksTo(2), ticksTo(4))
	}
}

func TestThePositionIsAPairOrIsNamedLikeACoordinate(t *testing.T) {
	follows := response{agreed: 20, turns: 9}
	tests := []struct {
		across, along string
		others        []string
		want          []string
	}{
		{across: "p.pos.X", others: []string{"p.pos.Y", "Y"}, want: []string{"p.pos.X", "p.pos.Y"}},
		{across: "at[0]", others: []string{"at[1]"}, want: []string{"at[0]", "at[1]"}},
		{along: "yPaddle", others: []string{"xPaddle"}, want: []string{"xPaddle", "yPaddle"}},
		{across: "east", along: "south", want: []string{"east", "south"}},
		{across: "playerX", want: []string{"playerX"}},
		{across: "options.volume"},
		{others: []string{"x", "y"}},
	}
	for _, test := range tests {
		f := positionFinder{responses: map[string]*[2]response{test.across: {follows, {}}, test.along: {{}, follows}}}
		delete(f.responses, "")
		for _, path := range test.others {
			f.responses[path] = &[2]response{}
		}
		if got := f.position(); !slices.Equal(got, test.want) {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestNoWandererIsTakenForThePlayer(t *testing.T) {
	const wanderers = 100
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		responses := make([]response, wanderers)
		signs := slices.Repeat([]int{1}, wanderers)
		var player response
		for move := 0; !player.follows(); move++ {
			held := 1 - 2*(move%2)
			for range 1 + random.IntN(3) {
				player.add(float64(held), held)
				for i := range responses {
					if oneIn(random, 4) {
						signs[i] = -signs[i]
					}
					responses[i].add(float64(held), signs[i])
				}
			}
		}
		if slices.ContainsFunc(responses, response.follows) {
			t.Errorf("seed %d: a wanderer follows the controls as soon as the player does", seed)
		}
	}
}
