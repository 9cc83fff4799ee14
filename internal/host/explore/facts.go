package explore

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// A fact that comes about at more than maxFactPlaces places is noise. Two squares are one place unless they are more
	// than placeRadius apart.
	maxFactPlaces = 3
	placeRadius   = 3
	// maxNoisyFacts is how many facts of one template may be noise before all of them are.
	maxNoisyFacts = 2
	// A fact's importance falls with the number of its kin, to the power of kinExponent.
	kinExponent = 3
	// minCollectibles is how many kin make facts as common as coins.
	minCollectibles = 4
)

// fact is a small value of the game's that differs from what it first was, such as "hasKey = true".
type fact struct{ path, value string }

func (f fact) String() string { return f.path + " = " + f.value }

func compareFacts(a, b fact) int {
	return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.value, b.value))
}

// stage is the part of a cell that is not its place: the facts that hold, apart from noise.
type stage struct {
	// facts are sorted.
	facts []fact
	// name is the same for stages with the same facts.
	name string
}

func newStage(facts []fact) stage {
	slices.SortFunc(facts, compareFacts)
	return stage{facts: facts, name: strings.Join(textsOf(facts), ", ")}
}

// factFilter learns which facts mark progress. A key is taken, a door opened and a level entered at one place or a few.
// A timer runs out, the player lands or dies, and the game is paused, just about anywhere: those are noise.
// The archive's mutex guards it.
type factFilter struct {
	paths map[string]pathInfo
	// places has where each fact has come about, until it is noise.
	places map[fact][]probe.Square
	noise  map[fact]bool
	// noisyFacts counts the facts of each template that are noise. Beyond maxNoisyFacts, the template is.
	noisyFacts map[string]int
	// kin counts the facts of each template, other than those that came with a leap, as a new level does.
	kin map[string]int
	// version goes up whenever there is more noise.
	version int
}

type pathInfo struct {
	// initial is the first value that any run saw.
	initial string
	// template is the path without its numbers, which the elements of a list share.
	template string
}

func newFactFilter() *factFilter {
	return &factFilter{
		paths:      map[string]pathInfo{},
		places:     map[fact][]probe.Square{},
		noise:      map[fact]bool{},
		kin:        map[string]int{},
		noisyFacts: map[string]int{},
	}
}

// factOf returns the fact that a change brings about. ok is false if there is none, or if it is noise.
func (ff *factFilter) factOf(change probe.Change) (f fact, ok bool) {
	if change.Value == "" {
		return fact{}, false
	}
	info, known := ff.paths[change.Path]
	if !known {
		ff.paths[change.Path] = pathInfo{initial: change.Value, template: templateOf(change.Path)}
		return fact{}, false
	}
	f = fact{path: change.Path, value: change.Value}
	return f, f.value != info.initial && !ff.isNoise(f)
}

func (ff *factFilter) isNoise(f fact) bool {
	return ff.noise[f] || ff.noisyFacts[ff.paths[f.path].template] > maxNoisyFacts
}

// addPlace records where a fact has come about. leapt is set if the player was moved far at the same time.
func (ff *factFilter) addPlace(f fact, square probe.Square, leapt bool) {
	if ff.places[f] == nil && !leapt {
		ff.kin[ff.paths[f.path].template]++
	}
	isNear := func(known probe.Square) bool { return known.Distance(square) <= placeRadius }
	if slices.ContainsFunc(ff.places[f], isNear) {
		return
	}
	ff.places[f] = append(ff.places[f], square)
	if len(ff.places[f]) > maxFactPlaces {
		delete(ff.places, f)
		ff.noise[f] = true
		ff.noisyFacts[ff.paths[f.path].template]++
		ff.version++
	}
}

// importance returns 1 for a fact that is the only one of its kind, as a key is, and less for one coin among many.
func (ff *factFilter) importance(f fact) float64 {
	return math.Pow(float64(max(1, ff.kin[ff.paths[f.path].template])), -kinExponent)
}

// dropMostVaried makes noise of the template whose facts in some stages have come about at the most places.
// It considers only those with at least minKin facts, and reports whether there was one.
func (ff *factFilter) dropMostVaried(stages []stage, minKin int) bool {
	seen := map[fact]bool{}
	places := map[string]int{}
	var most string
	for _, s := range stages {
		for _, f := range s.facts {
			template := ff.paths[f.path].template
			if seen[f] || ff.kin[template] < minKin {
				continue
			}
			seen[f] = true
			places[template] += max(1, len(ff.places[f]))
			// Among equals the latest goes, as the earlier have had longer to show themselves to be noise.
			if places[template] >= places[most] {
				most = template
			}
		}
	}
	if len(seen) == 0 {
		return false
	}
	ff.noisyFacts[most] = maxNoisyFacts + 1
	ff.version++
	return true
}

// withoutNoise returns a stage without the facts that have since turned out to be noise.
func (ff *factFilter) withoutNoise(s stage) stage {
	if !slices.ContainsFunc(s.facts, ff.isNoise) {
		return s
	}
	return newStage(slices.DeleteFunc(slices.Clone(s.facts), ff.isNoise))
}
