package explore

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// maxCells bounds the archive's memory, and the time that a choice takes.
	maxCells = 50_000
	// Beyond fewStages, collectibles no longer tell stages apart, and beyond maxStages neither do other facts.
	fewStages = 12
	maxStages = 100
)

// cellKey names a cell of the archive: a square of the world, in a stage of the game.
type cellKey struct {
	square probe.Square
	stage  string
}

// archiveCell has the best known way to a cell.
type archiveCell struct {
	square probe.Square
	stage  stage
	way    way
	area   *area
	// runs counts those that have come to the cell.
	runs int
}

func (c *archiveCell) key() cellKey { return cellKey{square: c.square, stage: c.stage.name} }

// way is a plan that ends in a cell.
type way struct {
	plan plan
	// doomed is set if the run that found it was lost soon after, so that it may end in the middle of a fall.
	doomed bool
}

func (w way) better(other way) bool {
	if w.doomed != other.doomed {
		return other.doomed
	}
	return w.plan.Ticks < other.plan.Ticks
}

// archive keeps a way to every cell that runs have reached, as Go-Explore does. Any goroutine may use it.
type archive struct {
	mu     sync.Mutex
	filter *factFilter
	byKey  map[cellKey]*archiveCell
	// cells has the values of byKey in a fixed order, so that a seed chooses the same ones.
	cells []*archiveCell
	// stages has those of the cells, in the order in which they were found.
	stages   []stage
	frontier *frontier
	// version is the filter's when the cells last had their noise taken out.
	version int
	// fruitless counts the runs that have started from a cell since a new one was found.
	fruitless int
}

func newArchive() *archive {
	filter := newFactFilter()
	return &archive{filter: filter, byKey: map[cellKey]*archiveCell{}, frontier: newFrontier(filter)}
}

// add takes in a journey that has ended. p is the run's plan, and failed is set if the game ended it.
func (a *archive) add(j *journey, p plan, failed bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if failed {
		j.doom()
	}
	var reached []*archiveCell
	for _, s := range j.stops {
		c := &archiveCell{
			square: s.square,
			stage:  a.filter.withoutNoise(s.stage),
			way:    way{plan: p.until(s.tick), doomed: s.doomed},
		}
		if a.byKey[c.key()] == nil {
			if len(a.cells) >= maxCells {
				continue
			}
			a.fruitless = 0
			a.frontier.add(c)
		}
		reached = append(reached, a.put(c))
	}
	countRun(reached)
	for len(a.stages) > fewStages && a.filter.dropMostVaried(a.stages, minCollectibles) {
		a.mergeNoise()
	}
	for len(a.stages) > maxStages && a.filter.dropMostVaried(a.stages, 0) {
		a.mergeNoise()
	}
}

// put adds a cell, or merges it into the one with its key. It returns the one that the archive then has.
func (a *archive) put(c *archiveCell) *archiveCell {
	if known := a.byKey[c.key()]; known != nil {
		known.runs += c.runs
		if c.way.better(known.way) {
			known.way = c.way
		}
		return known
	}
	a.byKey[c.key()] = c
	a.cells = append(a.cells, c)
	if !slices.ContainsFunc(a.stages, func(s stage) bool { return s.name == c.stage.name }) {
		a.stages = append(a.stages, c.stage)
	}
	return c
}

// mergeNoise merges the cells that differ only in what has turned out to be noise.
func (a *archive) mergeNoise() {
	if a.version == a.filter.version {
		return
	}
	a.version = a.filter.version
	cleaned := map[string]stage{}
	changed := false
	for _, s := range a.stages {
		cleaned[s.name] = a.filter.withoutNoise(s)
		changed = changed || cleaned[s.name].name != s.name
	}
	if !changed {
		return
	}
	cells := a.cells
	a.cells = nil
	a.stages = nil
	clear(a.byKey)
	for _, c := range cells {
		c.stage = cleaned[c.stage.name]
		a.put(c)
	}
	a.frontier.regroup(a.cells)
}

func (a *archive) isEmpty() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.cells) == 0
}

// choose returns where to start a run. ok is false if there is no cell, or if the archive gives up its turn
// because it has long found nothing.
func (a *archive) choose(random *rand.Rand) (_ departure, ok bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.cells) == 0 || random.IntN(staleTries+a.fruitless) >= staleTries {
		return departure{}, false
	}
	a.fruitless++
	return a.frontier.choose(random), true
}

// bestPlans returns up to limit plans to start a later search with.
func (a *archive) bestPlans(limit int) []plan {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.frontier.bestPlans(limit)
}
