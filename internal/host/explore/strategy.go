package explore

import (
	"maps"
	"slices"
)

// Each new strategy draws its numbers from these ranges.
const (
	minStrategyTicks = 150
	maxStrategyTicks = 3000
	minGapTicks      = 3
	maxGapTicks      = 90
	minShare         = 0.15
	maxShare         = 0.8
	// One strategy in steadyOdds is steady.
	steadyOdds = 3
)

// These say how a strategy from the corpus is mutated.
const (
	minGapFactor = 0.7
	maxGapFactor = 1.4
	mutatedShare = 0.6
	// One control in restyleOdds gets a new style.
	restyleOdds = 4
)

const (
	// disabledWeight is the weight of a control that a strategy almost never uses.
	disabledWeight = 1e-4
	// minRareShare is the least chance that a generator which favors rare controls enables one.
	minRareShare = 0.75
	// interruptingPenalty divides the chance that one of interruptingControls is enabled.
	interruptingPenalty = 3
	// minHeadingTicks is the shortest time for which a heading is held down.
	minHeadingTicks = 60
)

// strategy is a way to play. It leaves many controls alone, as in swarm testing, so that input which undoes other
// input is often absent. The zero value is no strategy.
type strategy struct {
	// gap is the mean number of ticks between two inputs.
	gap float64
	// steady is set if the gaps vary only a little.
	steady bool
	// share is the chance that a control is enabled.
	share float64
	// heading is a direction that the strategy keeps held down and never goes against, or noDirection.
	heading direction
	// styles gets an element for each control when the strategy first considers it.
	styles map[control]controlStyle
}

func (s strategy) isZero() bool { return s.styles == nil }

func (s strategy) clone() strategy {
	s.styles = maps.Clone(s.styles)
	return s
}

// controlStyle is how a strategy uses one control.
type controlStyle struct {
	// weight is how often it is used, relative to the others.
	weight float64
	// A press lasts from minHold to maxHold ticks.
	minHold, maxHold float64
}

// holdStyles are the lengths of press to pick from. Taps are listed twice to make them the likeliest.
var holdStyles = []controlStyle{
	{minHold: 1, maxHold: 4},
	{minHold: 1, maxHold: 4},
	{minHold: 4, maxHold: 30},
	{minHold: 20, maxHold: maxHoldTicks},
}

// direction is a way to move. A direction's opposite is its negative.
type direction int

const (
	noDirection direction = 0
	right       direction = 1
	left                  = -right
	down        direction = 2
	up                    = -down
)

// headings are those to pick from. Half of the strategies have none, and right is the likeliest of the rest.
var headings = []direction{
	noDirection, noDirection, noDirection, noDirection, noDirection,
	right, right, left, down, up,
}

// directions has the controls that move the player in most games.
var directions = map[control]direction{
	key("ArrowRight"):       right,
	key("ArrowLeft"):        left,
	key("ArrowDown"):        down,
	key("ArrowUp"):          up,
	key("D"):                right,
	key("A"):                left,
	key("S"):                down,
	key("W"):                up,
	padButton("LeftRight"):  right,
	padButton("LeftLeft"):   left,
	padButton("LeftBottom"): down,
	padButton("LeftTop"):    up,
}

// interruptingControls pause or restart most games.
var interruptingControls = []control{key("Escape"), key("P"), key("Pause"), key("R")}

// newStrategy switches to a random strategy at a tick of the plan.
func (g *generator) newStrategy(now int64) {
	g.strategyEnd = now + int64(logUniform(g.random, minStrategyTicks, maxStrategyTicks))
	if g.roams() {
		g.strategy = g.newRoamingStrategy()
	} else {
		g.strategy = g.randomStrategy()
	}
	g.nextInput = now + g.random.Int64N(int64(g.strategy.gap))
}

func (g *generator) randomStrategy() strategy {
	return strategy{
		gap:     logUniform(g.random, minGapTicks, maxGapTicks),
		steady:  oneIn(g.random, steadyOdds),
		share:   logUniform(g.random, minShare, maxShare),
		heading: pick(g.random, headings),
		styles:  map[control]controlStyle{},
	}
}

// inheritStrategy switches to a mutated copy of a strategy.
func (g *generator) inheritStrategy(parent strategy) {
	g.strategy = parent.clone()
	g.strategy.gap = max(minGapTicks, parent.gap*logUniform(g.random, minGapFactor, maxGapFactor))
	g.strategy.share = mutatedShare
	for _, c := range g.stats.all() {
		if oneIn(g.random, restyleOdds) {
			delete(g.strategy.styles, c)
		}
	}
}

// styleFor returns how the strategy uses a control. It decides that when it is first asked.
func (g *generator) styleFor(c control) controlStyle {
	if style, ok := g.strategy.styles[c]; ok {
		return style
	}
	style := pick(g.random, holdStyles)
	if g.roams() {
		style = controlStyle{minHold: minRoamHold, maxHold: maxRoamHold}
	}
	style.weight = disabledWeight
	if g.random.Float64() < g.enableChance(c)*g.stats.safety(c) {
		style.weight = g.random.ExpFloat64()
	}
	g.strategy.styles[c] = style
	return style
}

// enableChance returns the chance that the strategy enables a control which is not known to end runs.
func (g *generator) enableChance(c control) float64 {
	heading := g.strategy.heading
	switch {
	case heading != noDirection && directions[c] == -heading:
		return 0
	case slices.Contains(interruptingControls, c):
		return g.strategy.share / interruptingPenalty
	case g.favorsRare && g.stats.isRare(c, g.offered):
		// A control that the game seldom asks about is likely to do something.
		return max(g.strategy.share, minRareShare)
	default:
		return g.strategy.share
	}
}

// holdHeading presses an offered control for the strategy's heading at the end of a plan, unless it is down already.
func (g *generator) holdHeading(p plan, offered []control) plan {
	if g.strategy.heading == noDirection {
		return p
	}
	i := slices.IndexFunc(offered, func(c control) bool { return directions[c] == g.strategy.heading })
	if i < 0 || p.busy(offered[i], p.Ticks) {
		return p
	}
	ticks := int64(logUniform(g.random, minHeadingTicks, maxHoldTicks))
	p.Actions = append(p.Actions, action{control: offered[i], At: p.Ticks, Ticks: ticks})
	return p
}
