package explore

import (
	"math/rand/v2"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// segmentTicks is about how many ticks of input are generated before the game is probed again.
	segmentTicks = 32
	// One segment in allControlsOdds uses every known control, and not only those that the game is asking about.
	allControlsOdds = 16
	// When a disabled control is picked, it is used once in disabledOdds times.
	disabledOdds = 10
	// rareControlChance is the chance that tryRareControl uses a control which is not known to end runs.
	rareControlChance = 0.6
	// steadyJitter is the fraction by which a steady strategy's gaps vary each way.
	steadyJitter = 0.15
	// After a segment that was cut short, the next input comes within the strategy's gap divided by reactionDivisor.
	reactionDivisor = 4
	// maxLabelBoost limits how many lines of text add to the weight of a click or a tap.
	maxLabelBoost = 4
	// motionPenalty divides the weight of moves, drags and swipes.
	motionPenalty = 3
)

// generator generates the input of one run, with one strategy after another.
type generator struct {
	random *rand.Rand
	stats  *controlStats

	strategy strategy
	// strategyEnd is the tick of the plan from which a new strategy is due.
	strategyEnd int64
	// favorsRare is set if the generator goes for controls that the game seldom asks about.
	// Not every run does, since such a control may well end what the run is doing.
	favorsRare   bool
	segmentTicks int64

	// nextInput is the tick of the plan at which the next input is due.
	nextInput int64
	// offered has the controls that the game asked about in the last segment.
	offered []control
	// plannedEnd is the tick of the plan at which the last segment was to end.
	plannedEnd int64
	// courses is nil unless the generator roams. It then has one for each axis.
	courses []course
}

// newGenerator returns a generator that continues an entry. Half of the time it inherits the entry's strategy.
func newGenerator(random *rand.Rand, stats *controlStats, start entry) *generator {
	g := &generator{
		random:       random,
		stats:        stats,
		favorsRare:   oneIn(random, 2),
		segmentTicks: segmentTicks,
	}
	g.newStrategy(start.plan.Ticks)
	if !start.strategy.isZero() && !oneIn(random, 2) {
		g.inheritStrategy(start.strategy)
	}
	return g
}

// extend adds a segment to a plan, given what the game last asked about and showed.
func (g *generator) extend(p plan, seen probe.Result) plan {
	if p.Ticks >= g.strategyEnd {
		g.newStrategy(p.Ticks)
	}
	controls := g.stats.offeredIn(seen)
	p = g.tryRareControl(p, p.Ticks, controls, seen)
	p = g.holdHeading(p, controls)
	if len(controls) == 0 || oneIn(g.random, allControlsOdds) {
		controls = g.stats.all()
	}
	end := p.Ticks + g.segmentTicks
	if g.roams() {
		p, end = g.steer(p, controls)
		controls = withoutDirections(controls)
	}

	if p.Ticks < g.plannedEnd {
		// The game cut the last segment short by asking about a new control, so the next input comes soon.
		g.nextInput = p.Ticks + g.random.Int64N(1+int64(g.strategy.gap/reactionDivisor))
	}
	g.nextInput = max(g.nextInput, p.Ticks)

	for g.nextInput < end && len(controls) > 0 {
		c := pickWeighted(g.random, controls, func(c control) float64 { return g.weight(c, seen) })
		a := g.newAction(c, g.nextInput, seen)
		settled := a.At + a.Ticks + settleTicks
		if g.accepts(p, a) {
			p.Actions = append(p.Actions, a)
			if a.aimsAtText() {
				// The screen is about to change, so the segment ends as soon as that can be seen.
				end = settled
			}
		}
		g.nextInput += g.nextGap()
		if a.Text != "" {
			g.nextInput = max(g.nextInput, min(end, settled))
		}
	}
	p.Ticks = end
	g.plannedEnd = end
	return p
}

// weight returns how likely a control is to be picked for the next input.
func (g *generator) weight(c control, seen probe.Result) float64 {
	weight := g.styleFor(c).weight
	switch c.Kind {
	case clickKind, tapKind:
		// A screen has many places to press, and all of them share this control.
		return weight * float64(1+min(len(seen.Texts), maxLabelBoost))
	case moveKind, dragKind, swipeKind:
		return weight / motionPenalty
	default:
		return weight
	}
}

// accepts decides whether an action is added to a plan.
func (g *generator) accepts(p plan, a action) bool {
	if p.busy(a.control, a.At) {
		// Pressing a key that is down would only change when it is released.
		return false
	}
	enabled := g.styleFor(a.control).weight > disabledWeight
	return enabled || oneIn(g.random, disabledOdds)
}

// nextGap returns a random number of ticks from one input to the next.
func (g *generator) nextGap() int64 {
	// A steady strategy draws this number too. Leaving the draw out would change every seed's search.
	factor := g.random.ExpFloat64()
	if g.strategy.steady {
		factor = 1 - steadyJitter + 2*steadyJitter*g.random.Float64()
	}
	gap := g.strategy.gap * factor
	return int64(gap + 0.5)
}

// tryRareControl may insert, at a tick of a plan, a use of a control that the game has just begun to ask about and
// seldom does. The moment for such a control may soon have passed. It also updates g.offered.
func (g *generator) tryRareControl(p plan, at int64, offered []control, seen probe.Result) plan {
	previous := g.offered
	g.offered = offered
	if !g.favorsRare {
		return p
	}

	before := p.until(at)
	var candidates []control
	for _, c := range offered {
		// In the middle of a plan only keys and pad buttons are inserted, since a pointer may have other work ahead.
		insertable := at >= p.Ticks || c.Kind == keyKind || c.Kind == padKind
		isNew := !slices.Contains(previous, c)
		if insertable && isNew && g.stats.isRare(c, offered) && !before.busy(c, at) {
			candidates = append(candidates, c)
		}
	}
	if len(candidates) == 0 {
		return p
	}

	c := pick(g.random, candidates)
	if g.random.Float64() < rareControlChance*g.stats.safety(c) {
		inserted := []action{g.newAction(c, at, seen)}
		after := p.Actions[len(before.Actions):]
		p.Actions = slices.Concat(before.Actions, inserted, after)
	}
	return p
}
