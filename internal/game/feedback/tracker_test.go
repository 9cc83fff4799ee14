package feedback_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/game/feedback"
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

type player struct {
	x, y   float64
	hasKey bool
}

type shop struct{}

type game struct {
	player *player
	scene  any
	items  []string
	tiles  []int
	ticks  int
}

// tracked is a game with a tracker. Each of its probes runs one tick.
type tracked struct {
	game
	t        *testing.T
	root     *state.Game
	tracker  feedback.Tracker
	tracking probe.Tracking
	tick     int64
}

func newTracked(t *testing.T, tracking probe.Tracking) *tracked {
	g := &tracked{t: t, tracking: tracking}
	g.root = &state.Game{Value: &g.game, Variables: func() (map[string][]state.Variable, error) {
		return map[string][]state.Variable{"main": {{Name: "lives", Pointer: new(int)}}}, nil
	}}
	return g
}

func (g *tracked) probe() probe.Result {
	g.t.Helper()
	if err := g.tracker.Begin(g.tracking); err != nil {
		g.t.Fatal(err)
	}
	g.tick++
	result := probe.Result{Tick: g.tick}
	g.tracker.Follow(g.root, &result)
	g.tracker.End(g.root, &result)
	return result
}

func (g *tracked) wantVisits(want string) {
	g.t.Helper()
	var got []string
	for _, visit := range g.probe().Visits {
		got = append(got, fmt.Sprint(visit.Column, ",", visit.Row, visit.Changes))
	}
	if text := strings.Join(got, " "); text != want {
		g.t.Errorf("at tick %d the visits are %q, want %q", g.tick, text, want)
	}
}

var inSquares = probe.Tracking{Position: []string{"player.x", "player.y"}, CellSize: &probe.Point{X: 10, Y: 10}}

func TestVisitsHaveTheSquareAndTheSmallValuesThatChanged(t *testing.T) {
	g := newTracked(t, inSquares)
	g.tiles = make([]int, 100)
	g.wantVisits("")

	g.player = &player{x: -1, y: 25}
	g.wantVisits("-1,2 [{player feedback_test.player} {scene nil} {len(items) 0} {len(tiles) 100} {ticks 0} " +
		"{player.hasKey false}]")
	g.player.x = -9
	g.tiles[3] = 1
	g.wantVisits("")

	g.player.x = 0
	g.player.hasKey = true
	g.items = []string{""}
	g.wantVisits(`0,2 [{len(items) 1} {player.hasKey true} {items[0] ""}]`)
	g.items = nil
	g.scene = shop{}
	g.wantVisits("0,2 [{scene feedback_test.shop} {len(items) 0} {items[0] }]")

	g.tracking.Restart = true
	if got := g.probe().Visits; len(got) != 1 || len(got[0].Changes) != 6 {
		t.Errorf("after a restart the visits are %v", got)
	}
}

func TestAValueThatKeepsChangingIsNoLongerReported(t *testing.T) {
	g := newTracked(t, inSquares)
	g.player = &player{}
	var last probe.Change
	for range 30 {
		g.ticks++
		for _, visit := range g.probe().Visits {
			for _, change := range visit.Changes {
				last = change
			}
		}
	}
	if last != (probe.Change{Path: "ticks"}) {
		t.Errorf("the last change is %v", last)
	}
}

func TestAJumpIsAirborneAndAClimbIsNot(t *testing.T) {
	g := newTracked(t, inSquares)
	g.player = &player{}
	airborneAfter := func(ticks int, speed, gravity float64) (airborne bool) {
		for range ticks {
			speed += gravity
			g.player.x += 10
			g.player.y += speed
			airborne = g.probe().Visits[0].Airborne
		}
		return airborne
	}
	got := fmt.Sprint(airborneAfter(5, 0, 0), airborneAfter(20, -5, 0.3),
		airborneAfter(5, 7, 0), airborneAfter(20, -0.1, 0))
	if got != "false true true false" {
		t.Errorf("a walk, a jump, the end of a fall and a climb are airborne: %s", got)
	}
}

func TestNumbersAndTheTrailAreReportedAsTheyChange(t *testing.T) {
	g := newTracked(t, probe.Tracking{Numbers: true, Position: []string{"player.x * 2"}})
	g.player = &player{x: 1.5}
	for _, want := range []string{"[{ticks 0} {main.lives 0} {player.x 1.5} {player.y 0}] [{{3 0} 1}]", "[] []"} {
		result := g.probe()
		if got := fmt.Sprint(result.Numbers, result.Trail); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
