package explore

import (
	"math/rand/v2"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

// maxLedges bounds the places that are kept for one summit.
const maxLedges = 5000

// summit is the furthest that a number has gone.
type summit struct {
	probe.Peak
	way
	// base is where the number was first seen.
	base  float64
	tries int

	// A score gives no hint of where the next point is. So while the number stays
	// this high, each new place that something is drawn at is worth going on from.
	places map[probe.Place]*ledge
	ledges []*ledge // The same, in a fixed order.
}

type ledge struct {
	*way
	visits int
}

func (s *summit) of(p probe.Peak) bool { return s.Name == p.Name && s.Low == p.Low }

// note takes in the places of a frame at this height, and reports whether any is new.
func (s *summit) note(places []probe.Place, ticks int64, there func() *way) (fresh bool) {
	if s.places == nil {
		s.places = map[probe.Place]*ledge{}
	}
	for _, place := range places {
		switch l := s.places[place]; {
		case l == nil && len(s.ledges) < maxLedges:
			s.places[place], fresh = &ledge{there(), 1}, true
			s.ledges = append(s.ledges, s.places[place])
		case l != nil:
			if l.visits++; ticks < l.Ticks {
				l.way = there()
			}
		}
	}
	return fresh
}

func (s *summit) choose(r *rand.Rand) (way, *climb) {
	c := &climb{foot: probe.Peak{Name: s.Name, Low: s.Low, Height: (s.base + s.Height) / 2}}
	if len(s.ledges) == 0 || r.IntN(8) == 0 {
		return s.way, c
	}
	l := s.ledges[pick(r, len(s.ledges), func(i int) float64 {
		return 1 / float64(s.ledges[i].visits*s.ledges[i].visits) / float64(startCost+s.ledges[i].Ticks)
	})]
	l.visits++
	return *l.way, c
}

// climb is a run that has set out for a summit.
type climb struct {
	// foot is half way up.
	foot probe.Peak
	up   bool
}

// fallen reports whether the run has been up and is down again, as after a game over, and at which tick.
func (c *climb) fallen(r probe.Result) (tick int64, fallen bool) {
	if c == nil {
		return 0, false
	}
	was := c.up
	for _, p := range r.Peaks {
		switch {
		case p.Name != c.foot.Name:
		case p.Low == c.foot.Low:
			if c.up = p.Height >= c.foot.Height; was && !c.up {
				return r.Tick, true
			}
		case was && -p.Height < c.foot.Height:
			return p.Tick, true
		}
	}
	return 0, false
}
