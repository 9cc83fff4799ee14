package explore

import "slices"

// Each roaming run draws its numbers from these ranges.
const (
	minMoveTicks  = 30
	maxMoveTicks  = 250
	maxRestChance = 0.45
	minRestTicks  = 8
	maxRestTicks  = 90
	// The controls that are not directions are used this often, and held this long.
	minRoamGap  = 10
	maxRoamGap  = 30
	minRoamHold = 10
	maxRoamHold = 25
)

const (
	// roamShare is the chance that such a control is enabled.
	roamShare = 0.9
	// One run in waitOdds begins with a rest, so that it meets a timed hazard at another moment than its way would.
	waitOdds = 2
	// One move in reverseOdds goes against its course.
	reverseOdds = 16
	// A course that was to lead away from the only open side keeps to that once in closedSideOdds times.
	closedSideOdds = 4
	// paceTicks is about how long a pacing run's moves are. One shows nothing unless it spans two segments.
	paceTicks = 3 * segmentTicks
)

// course is how a roaming run moves along one axis.
type course struct {
	// forward is the direction that it mostly goes in.
	forward direction
	// next is the tick of the plan at which its next move is due.
	next int64
	// moveTicks is about how long its moves are, and restChance how likely a rest is in place of one.
	moveTicks, restChance float64
	// paces is set if it turns round after each move.
	paces bool
}

// roam makes the generator play as suits a run from a cell: it keeps moving, mostly towards an open side,
// with rests for what has to be waited for. The other controls are used often and briefly, as a jump is.
func (g *generator) roam(from plan, open []direction) {
	g.favorsRare = false
	var wait int64
	if oneIn(g.random, waitOdds) {
		wait = g.restTicks()
	}
	for _, axis := range axes {
		g.courses = append(g.courses, course{
			forward:    g.forwardOn(axis, open),
			next:       from.freeAt(axis) + wait,
			moveTicks:  logUniform(g.random, minMoveTicks, maxMoveTicks),
			restChance: maxRestChance * g.random.Float64(),
		})
	}
	g.newStrategy(from.Ticks)
}

// pace makes the generator roam to and fro, which shows what follows the directions.
func (g *generator) pace(from plan) {
	g.roam(from, nil)
	for i := range g.courses {
		c := &g.courses[i]
		c.moveTicks = paceTicks
		c.restChance = 0
		c.paces = true
	}
}

func (g *generator) restTicks() int64 { return int64(logUniform(g.random, minRestTicks, maxRestTicks)) }

func (g *generator) roams() bool { return g.courses != nil }

// freeAt returns the first tick, from the plan's end on, at which a new move along an axis can start.
func (p plan) freeAt(axis direction) int64 {
	free := p.Ticks
	for _, a := range p.actionsIn(p.Ticks-maxHoldTicks-releaseTicks, p.Ticks) {
		if d := directions[a.control]; d == axis || d == -axis {
			free = max(free, a.At+a.Ticks+releaseTicks)
		}
	}
	return free
}

// forwardOn returns a run's way along an axis: mostly the open one, if just one is.
func (g *generator) forwardOn(axis direction, open []direction) direction {
	forward := pick(g.random, []direction{axis, -axis})
	blocked := !slices.Contains(open, forward) && slices.Contains(open, -forward)
	if blocked && !oneIn(g.random, closedSideOdds) {
		return -forward
	}
	return forward
}

// lead returns for how many more ticks between from and to a plan holds a direction than its opposite.
func (p plan) lead(d direction, from, to int64) int64 {
	var lead int64
	for _, a := range p.actionsIn(from-maxHoldTicks, to) {
		held := max(0, min(a.At+a.Ticks, to)-max(a.At, from))
		switch directions[a.control] {
		case d:
			lead += held
		case -d:
			lead -= held
		default:
		}
	}
	return lead
}

// newRoamingStrategy returns a strategy for the controls that are not directions.
func (g *generator) newRoamingStrategy() strategy {
	return strategy{
		gap:    logUniform(g.random, minRoamGap, maxRoamGap),
		share:  roamShare,
		styles: map[control]controlStyle{},
	}
}

// steer starts the moves that are due at the end of a plan. It returns the tick at which the next is due.
func (g *generator) steer(p plan, offered []control) (_ plan, next int64) {
	next = p.Ticks + g.segmentTicks
	for i := range g.courses {
		c := &g.courses[i]
		if c.next <= p.Ticks {
			p = g.move(p, c, offered)
		}
		next = min(next, c.next)
	}
	return p, next
}

// move starts a course's next move, or a rest, at the end of a plan.
func (g *generator) move(p plan, c *course, offered []control) plan {
	heading := c.forward
	if oneIn(g.random, reverseOdds) {
		heading = -heading
	}
	choices := slices.DeleteFunc(slices.Clone(offered), func(o control) bool { return directions[o] != heading })
	if len(choices) == 0 {
		c.next = p.Ticks + g.segmentTicks
		return p
	}
	if g.random.Float64() < c.restChance {
		c.next = p.Ticks + g.restTicks()
		return p
	}
	chosen := pick(g.random, choices)
	ticks := int64(logUniform(g.random, c.moveTicks/2, 2*c.moveTicks))
	p.Actions = append(p.Actions, action{control: chosen, At: p.Ticks, Ticks: ticks})
	c.next = p.Ticks + ticks + releaseTicks
	if c.paces {
		c.forward = -heading
	}
	return p
}

func withoutDirections(controls []control) []control {
	return slices.DeleteFunc(slices.Clone(controls), func(c control) bool { return directions[c] != noDirection })
}
