package explore

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/rpc"
)

// stretch is the most ticks that are played before looking at the game again.
const stretch = 32

var typed = []string{"a", "Z", "7", " ", "hello world", "-1", "0", "99999999999999999999", "é", "世界", "%s\\\"'"}

// player makes up input, in one mood after another.
type player struct {
	*rand.Rand
	lore *lore
	mood
	// greedy is set if it goes for the controls that the game seldom asks for. They may well end what it is doing.
	greedy bool

	stretch        int64
	next, moodEnds int64
	offered        []control // What the game asked for in the last stretch.
	planned        int64     // The end of the last stretch.
}

// newPlayer returns one that goes on from a way, as often as not in much the mood that got there.
func newPlayer(r *rand.Rand, l *lore, from way) *player {
	p := &player{Rand: r, lore: l, stretch: stretch, greedy: r.IntN(2) == 0}
	if p.changeMood(from.Ticks); from.mood.habits == nil || r.IntN(2) == 0 {
		return p
	}
	p.mood = from.mood.clone()
	p.gap, p.share = max(3, p.gap*p.between(0.7, 1.4)), 0.6
	for _, c := range l.all() {
		if r.IntN(4) == 0 {
			delete(p.habits, c)
		}
	}
	return p
}

// between returns a number whose logarithm is uniform.
func (p *player) between(low, high float64) float64 { return low * math.Pow(high/low, p.Float64()) }

// pick returns an index, each as likely as its weight says.
func pick(r *rand.Rand, n int, weight func(i int) float64) (chosen int) {
	total := 0.0
	for i := range n {
		w := weight(i)
		if total += w; r.Float64()*total < w {
			chosen = i
		}
	}
	return chosen
}

// extend adds a stretch to a plan, given what the game last asked and showed.
func (p *player) extend(pl plan, seen probe.Result) plan {
	if pl.Ticks >= p.moodEnds {
		p.changeMood(pl.Ticks)
	}
	end, controls := pl.Ticks+p.stretch, p.lore.answers(seen.Asked)
	pl = p.press(p.seize(pl, pl.Ticks, controls, seen), controls)
	if len(controls) == 0 || p.IntN(16) == 0 {
		controls = p.lore.all()
	}
	for p.next = max(p.resume(pl), pl.Ticks); p.next < end && len(controls) > 0; {
		c := controls[pick(p.Rand, len(controls), func(i int) float64 { return p.weigh(controls[i], seen) })]
		a := p.act(c, p.next, seen)
		// To press a key that is down would only change when it is let go.
		if !pl.busy(c, a.At) && (p.habitFor(c).weight > unused || p.IntN(10) == 0) {
			pl.Actions = append(pl.Actions, a)
			if a.Text != "" && a.Kind != typeKind {
				end = a.At + a.Ticks + 3 // The screen is about to change.
			}
		}
		wait := p.gap * p.ExpFloat64()
		if p.steady {
			wait = p.gap * (0.85 + 0.3*p.Float64())
		}
		if p.next += int64(wait + 0.5); a.Text != "" {
			p.next = max(p.next, min(end, a.At+a.Ticks+3))
		}
	}
	pl.Ticks, p.planned = end, end
	return pl
}

// seize may add, at a tick of a plan, a use of a control that the game has just
// begun to ask for and seldom does. The moment for that may soon have passed.
func (p *player) seize(pl plan, at int64, controls []control, seen probe.Result) plan {
	past := pl.until(at)
	chances := slices.DeleteFunc(slices.Clone(controls), func(c control) bool {
		// A pointer may have other work ahead of it.
		pointer := c.Kind != keyKind && c.Kind != padKind
		return slices.Contains(p.offered, c) || !p.lore.rare(c, controls) || past.busy(c, at) || pointer && at < pl.Ticks
	})
	if p.offered = controls; !p.greedy || len(chances) == 0 {
		return pl
	}
	if c := chances[p.IntN(len(chances))]; p.Float64() < 0.6*p.lore.appeal(c) {
		pl.Actions = slices.Concat(past.Actions, []action{p.act(c, at, seen)}, pl.Actions[len(past.Actions):])
	}
	return pl
}

// resume returns when the next input is due. If the game has cut the last stretch short, that may be at once.
func (p *player) resume(pl plan) int64 {
	if pl.Ticks < p.planned {
		return pl.Ticks + p.Int64N(1+int64(p.gap/4))
	}
	return p.next
}

func (p *player) weigh(c control, seen probe.Result) float64 {
	w := p.habitFor(c).weight
	switch c.Kind {
	case clickKind, tapKind:
		// A screen has many places to press, and all of them share this control.
		return w * float64(1+min(len(seen.Texts), 4))
	case moveKind, dragKind, swipeKind:
		return w / 3
	default:
		return w
	}
}

func (p *player) point(screen rpc.Size) rpc.Point {
	// Now and then it is on an edge, or just beyond.
	along := func(size int) int {
		if p.IntN(12) == 0 {
			return []int{-1, 0, size - 1, size}[p.IntN(4)]
		}
		return p.IntN(max(size, 1))
	}
	return rpc.Point{X: along(screen.Width), Y: along(screen.Height)}
}

func (p *player) act(c control, at int64, seen probe.Result) action {
	h := p.habitFor(c)
	a := action{control: c, At: at, Ticks: int64(p.between(h.shortest, h.longest+1))}
	switch c.Kind {
	case clickKind, tapKind, moveKind:
		a.From, a.Hover = p.point(seen.Screen), c.Kind == clickKind
		if c.Kind == tapKind {
			a.From = inside(a.From, seen.Screen)
		}
		if len(seen.Texts) > 0 && p.IntN(4) > 0 {
			l := seen.Texts[pick(p.Rand, len(seen.Texts), func(i int) float64 { return p.lore.appeal(labelled(seen.Texts[i].Text)) })]
			a.From, a.Text, a.Ticks = rpc.Point{X: l.X + l.Width/2, Y: l.Y + l.Height/2}, l.Text, 1+p.Int64N(3)
		}
	case dragKind:
		a.From, a.To, a.Ticks = p.point(seen.Screen), p.point(seen.Screen), min(a.Ticks, 60)
	case swipeKind:
		a.From, a.To, a.Ticks = inside(p.point(seen.Screen), seen.Screen), inside(p.point(seen.Screen), seen.Screen), min(a.Ticks, 60)
	case wheelKind:
		a.Ticks, a.Value = 0, []float64{-1, 1, -1, 1, -10, 10}[p.IntN(6)]
	case axisKind:
		a.Value = []float64{-1, 1, -1, 1, -0.4, 0.4}[p.IntN(6)]
	case typeKind:
		a.Ticks, a.Text = 0, typed[p.IntN(len(typed))]
	default:
	}
	if c.Kind == moveKind {
		a.Ticks = 0
	}
	return a
}

func inside(p rpc.Point, screen rpc.Size) rpc.Point {
	return rpc.Point{X: max(0, min(p.X, screen.Width-1)), Y: max(0, min(p.Y, screen.Height-1))}
}

// flail adds a stretch of plain random input to a plan: a key, or as often a
// click, about every ten ticks. It is what the search is measured against.
func (p *player) flail(pl plan, seen probe.Result) plan {
	for at := pl.Ticks; at < pl.Ticks+stretch; at++ {
		a := action{control: keyControl(keys.Key(p.IntN(keys.Count))), At: at, Ticks: 1 + p.Int64N(30)}
		if p.IntN(2) == 0 {
			a.control, a.From = control{clickKind, "left"}, rpc.Point{X: p.IntN(seen.Screen.Width), Y: p.IntN(seen.Screen.Height)}
		}
		if p.IntN(10) == 0 && p.lore.bounds.allow(a.control) {
			pl.Actions = append(pl.Actions, a)
		}
	}
	pl.Ticks += stretch
	return pl
}
