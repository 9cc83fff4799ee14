package explore

import (
	"maps"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// leapSquares is the furthest that a player moves in a tick. Anything further is the game's doing.
	leapSquares = 3
	// When a run is lost, the ways that end within doomTicks of its last move are doomed.
	doomTicks = 30
)

// journey is the cells that one run has come to. They join the archive when it ends, as only then is it known which
// ways are doomed. One goroutine uses it.
type journey struct {
	// facts has the facts that hold, by path, and stage the same in the form that cells have.
	facts map[string]fact
	stage stage
	stops []stop
	seen  map[cellKey]bool
	// lost is set once the game has put the player back, as after a death.
	lost bool
}

// stop is a cell on a journey, with the tick of the plan at which the run came to it.
type stop struct {
	square probe.Square
	stage  stage
	tick   int64
	doomed bool
}

func newJourney() *journey {
	return &journey{facts: map[string]fact{}, seen: map[cellKey]bool{}}
}

// follow adds a segment's visits to a journey, and reports whether any is to a new cell.
// origin is the game's tick at the start of the plan.
func (a *archive) follow(j *journey, visits []probe.Visit, origin int64) (novel bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, visit := range visits {
		leapt := len(j.stops) > 0 && j.lastSquare().Distance(visit.Square) > leapSquares
		a.applyChanges(j, visit.Changes, leapt)
		a.mergeNoise()
		key := cellKey{square: visit.Square, stage: j.stage.name}
		known := a.byKey[key] != nil || j.seen[key]
		if leapt && known {
			j.lose()
		}
		novel = novel || (!known && len(a.cells) < maxCells)
		j.seen[key] = true
		j.stops = append(j.stops, stop{square: visit.Square, stage: j.stage, tick: visit.Tick - origin})
	}
	return novel
}

// lose records that the game has put the player back.
func (j *journey) lose() {
	j.lost = true
	// Many games first hold the player still in the air, which is no place to stand.
	last := len(j.stops) - 1
	if last > 0 && j.stops[last].square.Distance(j.stops[last-1].square) == 0 {
		j.stops = j.stops[:last]
	}
	j.doom()
}

// doom marks the stops within doomTicks of the last.
func (j *journey) doom() {
	for i := len(j.stops) - 1; i >= 0 && j.stops[i].tick+doomTicks > j.stops[len(j.stops)-1].tick; i-- {
		j.stops[i].doomed = true
	}
}

func (j *journey) lastSquare() probe.Square { return j.stops[len(j.stops)-1].square }

// applyChanges brings a journey's stage up to date, and tells the filter where its new facts came about.
func (a *archive) applyChanges(j *journey, changes []probe.Change, leapt bool) {
	changed := false
	for _, change := range changes {
		_, had := j.facts[change.Path]
		delete(j.facts, change.Path)
		f, has := a.filter.factOf(change)
		if has {
			j.facts[f.path] = f
		}
		// The first visit has all that the replay changed, wherever that was. For the rest it is the square that the
		// player left which counts, as every death leads to the same one.
		if has && len(j.stops) > 0 {
			a.filter.addPlace(f, j.lastSquare(), leapt)
		}
		changed = changed || had || has
	}
	if changed {
		j.stage = newStage(slices.Collect(maps.Values(j.facts)))
	}
	j.stage = a.filter.withoutNoise(j.stage)
}
