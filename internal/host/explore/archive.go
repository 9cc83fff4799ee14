package explore

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// maxVariants is how many values of one line of text, or of one path, count as new.
	maxVariants = 12
	// maxForms is how many such lines and paths there may be.
	maxForms = 2000
	// startCost is about how many ticks take as long as starting a game does.
	startCost = 4000
)

// feature is something that a run can reach: code, a question, or else words.
type feature struct {
	hit   probe.Hit
	asked probe.Question
	words string
}

// way is a plan, with the mood that made the end of it.
type way struct {
	plan
	mood mood
}

// landmark is a feature that has been reached, and the quickest known way there.
type landmark struct {
	*way
	// other is some other way, since the quickest may lack what matters beyond it, such as an item.
	other *way
	// worth is more for what is new in kind than for what is new in number.
	worth float64
	// visits counts the runs that have reached it or set out from it. last is the latest of them.
	visits int
	last   int64
}

// archive is the ways to all that runs have reached. Any goroutine may use it.
type archive struct {
	mu        sync.Mutex
	reached   map[feature]*landmark
	landmarks []*landmark // The same, in a fixed order.
	variants  map[string]int
	blocks    map[uint64]bool
	summits   []*summit
}

func newArchive() *archive {
	return &archive{reached: map[feature]*landmark{}, variants: map[string]int{}, blocks: map[uint64]bool{}}
}

// note takes in what a run's last stretch led to, and reports whether any of that is new.
// origin is the game's tick at the plan's start, and replayed is set if the stretch was no new one.
func (a *archive) note(run int64, w way, r probe.Result, origin int64, replayed bool) (fresh bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	kept := sync.OnceValue(func() *way { return &way{w.plan, w.mood.clone()} })
	claim := func(f feature, worth float64) {
		l := a.reached[f]
		if l == nil {
			l, fresh = &landmark{way: kept(), worth: worth}, true
			a.reached[f], a.landmarks = l, append(a.landmarks, l)
		} else if w.Ticks+stretch < l.Ticks*3/4 {
			l.way = kept()
		}
		if l.last == run {
			return
		}
		if l.last, l.visits = run, l.visits+1; l.other == nil || !replayed && l.worth > 1 && w.Ticks < 2*l.Ticks+startCost {
			l.other = kept()
		}
	}
	claimWords := func(words, form string) {
		if f, n := (feature{words: words}), a.variants[form]; a.reached[f] != nil {
			claim(f, 0)
		} else if n < maxVariants && (n > 0 || len(a.variants) < maxForms) {
			a.variants[form]++
			claim(f, 3)
		}
	}
	for _, hit := range r.Hits {
		worth := 1.0
		if !a.blocks[hit.Block()] {
			a.blocks[hit.Block()], worth = true, 8
		}
		claim(feature{hit: hit}, worth)
	}
	for _, q := range r.Asked {
		claim(feature{asked: q}, 8)
	}
	for _, l := range r.Texts {
		claimWords(l.Text, labelled(l.Text).Name)
	}
	for _, value := range r.Values {
		name, _, _ := strings.Cut(value, "=")
		claimWords(value, name)
	}
	for _, peak := range r.Peaks {
		i := slices.IndexFunc(a.summits, func(s *summit) bool { return s.of(peak) })
		there := func() way { return way{w.until(peak.Tick - origin), kept().mood} }
		switch {
		case i < 0:
			a.summits = append(a.summits, &summit{Peak: peak, way: there(), base: peak.Height})
		case peak.Height > a.summits[i].Height:
			a.summits[i], fresh = &summit{Peak: peak, way: there(), base: a.summits[i].base}, true
		case peak.Height == a.summits[i].Height:
			s := a.summits[i]
			if peak.Tick-origin < s.Ticks*3/4 {
				s.way = there()
			}
			fresh = s.Height > s.base && peak.Holds && s.note(r.Places, w.Ticks, kept) || fresh
		}
	}
	return fresh
}

// choose returns a way to go on from: to what is seldom reached, or to a summit.
// climbing is set if the user is after some number. c is nil but for a summit.
func (a *archive) choose(r *rand.Rand, climbing bool) (from way, c *climb) {
	a.mu.Lock()
	defer a.mu.Unlock()
	summits := slices.DeleteFunc(slices.Clone(a.summits), func(s *summit) bool { return s.Height == s.base })
	switch dice := r.IntN(20); {
	case dice < 1 || len(a.landmarks) == 0:
		return way{}, nil
	case (dice < 4 || climbing && dice < 18) && len(summits) > 0:
		s := summits[pick(r, len(summits), func(i int) float64 { return 1 / math.Sqrt(float64(1+summits[i].tries)) })]
		// One that has stood for long, such as the most that there can be, gives way.
		if s.tries++; r.IntN(1000+s.tries) < 1000 {
			from, c = s.choose(r)
			break
		}
		fallthrough
	default:
		l := a.landmarks[pick(r, len(a.landmarks), func(i int) float64 {
			l := a.landmarks[i]
			return l.worth / math.Pow(float64(l.visits), 1.5) / float64(startCost+l.Ticks)
		})]
		if from, l.visits = *l.way, l.visits+1; r.IntN(3) == 0 {
			from = *l.other
		}
	}
	// Where it ends may be past saving, as in a fall, so it is often left earlier.
	if r.IntN(5) < 2 || c != nil && r.IntN(3) == 0 {
		from.plan = from.until(max(0, from.Ticks-int64(10*math.Pow(30, r.Float64()))))
	}
	if r.IntN(2) == 0 {
		from.plan = from.released()
	}
	return from, c
}

// covered returns how many blocks of code have run.
func (a *archive) covered() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.blocks)
}

// best returns at most n plans to start a later search with, those to the rarest first.
func (a *archive) best(n int) (plans []plan) {
	a.mu.Lock()
	defer a.mu.Unlock()
	add := func(p plan) {
		// Playing a longer one may pass through it.
		within := func(long plan) bool {
			return long.Ticks >= p.Ticks && slices.Equal(long.until(p.Ticks).Actions, p.Actions)
		}
		if len(plans) < n && !slices.ContainsFunc(plans, within) {
			plans = append(plans, p)
		}
	}
	for _, s := range a.summits {
		add(s.plan)
	}
	rarity := func(l *landmark) float64 { return l.worth / float64(l.visits) }
	for _, l := range slices.SortedStableFunc(slices.Values(a.landmarks), func(a, b *landmark) int { return cmp.Compare(rarity(b), rarity(a)) }) {
		add(l.plan)
	}
	return plans
}
