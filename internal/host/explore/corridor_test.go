package explore

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

// The corridor runs from 0 to its door. The player starts in the middle, and the key is at 0.
const (
	corridorStart = 1500
	corridorDoor  = 3000
	// There is a pit in the last pitWidth of every pitSpacing.
	pitSpacing = 200
	pitWidth   = 20
	jumpTicks  = 24
)

// corridor is a model of a platform game, which reports what a real one's tracker would.
// A death puts the player back at the start, without the key.
type corridor struct {
	played   int64
	tracking probe.Tracking
	// heldUntil has the tick at which each key is released.
	heldUntil map[string]int64

	x, speed, air, deaths int
	hasKey                bool

	square   probe.Square
	reported map[string]string
	numbers  map[string]int
}

func newCorridor() *corridor { return &corridor{x: corridorStart, heldUntil: map[string]int64{}} }

func (c *corridor) ticksPlayed() int64 { return c.played }

func (c *corridor) startTick() int64 { return 0 }

func (c *corridor) track(tracking probe.Tracking) { c.tracking = tracking }

func (c *corridor) play(_ context.Context, p plan, to int64, _ bool) (probe.Result, *outcome, error) {
	var result probe.Result
	for _, name := range []string{"ArrowLeft", "ArrowRight", "Space"} {
		k, _ := keys.Parse(name)
		result.Asked = append(result.Asked, keysAsked(int(k))...)
	}
	for c.played < to {
		for _, a := range p.actionsIn(c.played, c.played+1) {
			c.heldUntil[a.Name] = a.At + a.Ticks
		}
		c.tick()
		result.Tick = c.played
		c.follow(&result)
		if c.x == corridorDoor && c.hasKey {
			return result, &outcome{cause: cause{Kind: Goal}, ticks: c.played}, nil
		}
	}
	if c.tracking.Numbers {
		c.addNumbers(&result)
	}
	return result, nil, nil
}

func (c *corridor) tick() {
	held := func(name string) bool { return c.heldUntil[name] > c.played }
	c.speed = 0
	if held("ArrowRight") {
		c.speed += 2
	}
	if held("ArrowLeft") {
		c.speed -= 2
	}
	c.air = max(0, c.air-1)
	if held("Space") && c.air == 0 {
		c.air = jumpTicks
	}
	c.played++
	c.x = max(0, min(c.x+c.speed, corridorDoor))
	c.hasKey = c.hasKey || c.x == 0
	if c.air == 0 && c.x%pitSpacing >= pitSpacing-pitWidth {
		c.x = corridorStart
		c.hasKey = false
		c.deaths++
	}
}

func (c *corridor) follow(result *probe.Result) {
	size := c.tracking.CellSize
	if size == nil {
		if c.tracking.Position != nil {
			result.Trail = append(result.Trail, probe.Footprint{Point: probe.Point{X: float64(c.x)}, Tick: c.played})
		}
		return
	}
	square := probe.Square{Column: c.x / int(size.X), Airborne: c.air > 0}
	if square == c.square && c.reported != nil {
		return
	}
	values := map[string]string{
		"hasKey":  strconv.FormatBool(c.hasKey),
		"deaths":  strconv.Itoa(c.deaths),
		"speed":   strconv.Itoa(c.speed),
		"seconds": strconv.FormatInt(c.played/60, 10),
	}
	visit := probe.Visit{Square: square, Tick: c.played}
	for _, path := range slices.Sorted(maps.Keys(values)) {
		if values[path] != c.reported[path] {
			visit.Changes = append(visit.Changes, probe.Change{Path: path, Value: values[path]})
		}
	}
	c.square = square
	c.reported = values
	result.Visits = append(result.Visits, visit)
}

func (c *corridor) addNumbers(result *probe.Result) {
	numbers := map[string]int{
		"player.x": c.x, "player.y": -c.air, "player.vx": c.speed, "player.vy": 0,
		"camera.x": max(c.x, corridorStart-100), "camera.y": 0, "ticks": int(c.played),
	}
	for _, path := range slices.Sorted(maps.Keys(numbers)) {
		if old, known := c.numbers[path]; !known || old != numbers[path] {
			result.Numbers = append(result.Numbers, probe.Number{Path: path, Value: float64(numbers[path])})
		}
	}
	c.numbers = numbers
}

// newCorridorSearch returns a search for the corridor's door that has to find the position.
func newCorridorSearch(t *testing.T, seed int64) *explorer {
	t.Helper()
	e := newExplorer(Options{Goal: "won", Out: t.TempDir(), Jobs: 1})
	e.seed = seed
	e.stored.Game = "corridor"
	e.grids.seeks = true
	return e
}

// searchCorridor makes up to limit runs, and returns the plan of the one that wins, or nil.
func searchCorridor(t *testing.T, e *explorer, limit int) *plan {
	t.Helper()
	for range limit {
		r := e.newRun(e.runs.Add(1))
		end, err := r.play(t.Context(), newCorridor())
		must(t, err)
		if end != nil {
			return new(r.plan.until(end.ticks))
		}
	}
	return nil
}
