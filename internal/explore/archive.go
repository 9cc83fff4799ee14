package explore

import (
	"cmp"

	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/ebipilot/ebipilot/internal/ingame/probe"
)

const (
	// maxVariants is how many values of one line of text, or of one path, count as new.
	maxVariants = 12
	// maxForms is how many such lines and paths there may be.
	maxForms = 2000
	// startCost is about how many ticks take as long as starting a game does.
	startCost = 2000
)

// feature is something that a run can be the first to reach. It has one field set.
type feature struct {
	hit   probe.Hit
	asked probe.Question
	words string
}

// entry is a plan that is worth going on from.
type entry struct {
	plan
	// features counts those that it is the quickest known way to.
	features int
	// promise falls each time that it is tried to no avail.
	promise float64
}

// summit is the furthest that a number has gone, and the way there.
type summit struct {
	probe.Peak
	way   plan
	tries int
}

// archive is the plans that have reached something new. Any goroutine may use it.
type archive struct {
	mu       sync.Mutex
	entries  []*entry
	reached  map[feature]*entry
	variants map[string]int
	blocks   map[uint64]bool
	summits  []*summit
}

func newArchive() *archive {
	return &archive{reached: map[feature]*entry{}, variants: map[string]int{}, blocks: map[uint64]bool{}}
}

// note takes in what a plan's last stretch led to, and reports whether any of that is new.
// origin is the game's tick at the plan's start.
func (a *archive) note(p plan, r probe.Result, origin int64) (fresh bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	e := &entry{plan: p.until(p.Ticks)}
	claim := func(f feature, promise float64) {
		old := a.reached[f]
		if old != nil && p.Ticks+stretch > old.Ticks*3/4 {
			return
		}
		if old == nil {
			fresh = true
		} else {
			old.features--
			promise = max(old.promise, promise/8)
		}
		a.reached[f], e.features, e.promise = e, e.features+1, max(e.promise, promise)
	}
	claimWords := func(words, form string) {
		if f := (feature{words: words}); a.reached[f] != nil {
			claim(f, 1)
		} else if n := a.variants[form]; n < maxVariants && (n > 0 || len(a.variants) < maxForms) {
			a.variants[form]++
			claim(f, 2)
		}
	}
	for _, hit := range r.Hits {
		promise := 1.0
		if !a.blocks[hit.Block()] {
			a.blocks[hit.Block()], promise = true, 4
		}
		claim(feature{hit: hit + 1}, promise)
	}
	for _, q := range r.Asked {
		claim(feature{asked: q}, 4)
	}
	for _, l := range r.Texts {
		claimWords(l.Text, labelled(l.Text).Name)
	}
	for _, value := range r.Values {
		name, _, _ := strings.Cut(value, "=")
		claimWords(value, name)
	}
	if e.features > 0 {
		a.entries = append(slices.DeleteFunc(a.entries, func(e *entry) bool { return e.features == 0 }), e)
	}
	for _, peak := range r.Peaks {
		fresh = a.climb(peak, p.until(peak.Tick-origin)) || fresh
	}
	return fresh
}

func (a *archive) climb(peak probe.Peak, way plan) (higher bool) {
	i := slices.IndexFunc(a.summits, func(s *summit) bool { return s.Name == peak.Name && s.Low == peak.Low })
	switch {
	case i < 0:
		a.summits = append(a.summits, &summit{Peak: peak, way: way})
	case peak.Height > a.summits[i].Height:
		a.summits[i] = &summit{Peak: peak, way: way}
		return true
	case peak.Height == a.summits[i].Height && way.Ticks < a.summits[i].way.Ticks*3/4:
		a.summits[i].way = way
	}
	return false
}

// choose returns a plan to go on from. climbing is set if the user is after some number.
func (a *archive) choose(r *rand.Rand, climbing bool) plan {
	a.mu.Lock()
	defer a.mu.Unlock()
	// A number that is furthest at the very start has not moved.
	summits := slices.DeleteFunc(slices.Clone(a.summits), func(s *summit) bool { return s.way.Ticks == 0 })
	var from plan
	switch dice := r.IntN(20); {
	case dice < 2 || len(a.entries) == 0:
		return plan{}
	case (dice < 5 || climbing && dice < 16) && len(summits) > 0:
		s := summits[pick(r, len(summits), func(i int) float64 { return 1 / math.Sqrt(float64(1+summits[i].tries)) })]
		// One that has stood for long, such as the most that there can be, gives way.
		if s.tries++; r.IntN(100+s.tries) < 100 {
			from = s.way
			break
		}
		fallthrough
	default:
		e := a.entries[pick(r, len(a.entries), func(i int) float64 { return a.entries[i].promise / float64(startCost+a.entries[i].Ticks) })]
		from, e.promise = e.plan, 1/(1/e.promise+0.5)
	}
	// Where it ends may be past saving, as in a fall, so it is often left earlier.
	if r.IntN(5) < 2 {
		from = from.until(max(0, from.Ticks-int64(10*math.Pow(30, r.Float64()))))
	}
	if r.IntN(3) > 0 {
		from = from.released()
	}
	return from
}

// covered returns how many blocks of code have run.
func (a *archive) covered() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.blocks)
}

// best returns at most n plans to start a later search with.
func (a *archive) best(n int) (plans []plan) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, s := range a.summits {
		plans = append(plans, s.way)
	}
	for _, e := range slices.SortedStableFunc(slices.Values(a.entries), func(a, b *entry) int { return cmp.Compare(b.Ticks, a.Ticks) }) {
		// Playing a longer one passes through it.
		within := func(long plan) bool {
			return long.Ticks >= e.Ticks && slices.Equal(long.until(e.Ticks).Actions, e.Actions)
		}
		if e.features > 0 && !slices.ContainsFunc(plans, within) {
			plans = append(plans, e.plan)
		}
	}
	slices.SortStableFunc(plans, func(a, b plan) int { return cmp.Compare(a.Ticks, b.Ticks) })
	return plans[:min(n, len(plans))]
}
