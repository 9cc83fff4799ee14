package explore

import (
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// One coordinate in edgeOdds is on an edge of the screen, or just beyond.
	edgeOdds = 12
	// When there is text on the screen, only one click, tap or move in ignoreTextOdds goes somewhere else.
	ignoreTextOdds = 4
	// maxTextPressTicks limits a press on text.
	maxTextPressTicks = 3
	// maxDragTicks limits a drag or a swipe.
	maxDragTicks = 60
)

// These are the values to pick from. Those that are listed twice are twice as likely.
var (
	wheelValues = []float64{-1, 1, -1, 1, -10, 10}
	axisValues  = []float64{-1, 1, -1, 1, -0.4, 0.4}
	typedTexts  = []string{"a", "Z", "7", " ", "hello world", "-1", "0", "99999999999999999999", "é", "世界", `%s\"'`}
)

// newAction returns a use of a control at a tick, with its length, position and value filled in at random.
func (g *generator) newAction(c control, at int64, seen probe.Result) action {
	style := g.styleFor(c)
	hold := int64(logUniform(g.random, style.minHold, style.maxHold+1))
	a := action{control: c, At: at, Ticks: hold}
	switch c.Kind {
	case keyKind, padKind:
		// A press needs only its length.
	case clickKind:
		a.From = g.point(seen.Screen)
		a.Hover = true
		g.maybeAimAtText(&a, seen.Texts)
	case tapKind:
		a.From = g.pointInside(seen.Screen)
		g.maybeAimAtText(&a, seen.Texts)
	case moveKind:
		a.From = g.point(seen.Screen)
		g.maybeAimAtText(&a, seen.Texts)
		a.Ticks = 0
	case dragKind:
		a.From = g.point(seen.Screen)
		a.To = g.point(seen.Screen)
		a.Ticks = min(hold, maxDragTicks)
	case swipeKind:
		a.From = g.pointInside(seen.Screen)
		a.To = g.pointInside(seen.Screen)
		a.Ticks = min(hold, maxDragTicks)
	case wheelKind:
		a.Value = pick(g.random, wheelValues)
		a.Ticks = 0
	case axisKind:
		a.Value = pick(g.random, axisValues)
	case typeKind:
		a.Text = pick(g.random, typedTexts)
		a.Ticks = 0
	}
	return a
}

// maybeAimAtText usually makes an action a short press on the middle of a line of text, if there is any.
func (g *generator) maybeAimAtText(a *action, labels []rpc.Label) {
	if len(labels) == 0 || oneIn(g.random, ignoreTextOdds) {
		return
	}
	label := pickWeighted(g.random, labels, func(label rpc.Label) float64 {
		return g.stats.safety(textControl(label.Text))
	})
	a.From = rpc.Point{X: label.X + label.Width/2, Y: label.Y + label.Height/2}
	a.Text = label.Text
	a.Ticks = 1 + g.random.Int64N(maxTextPressTicks)
}

// point returns a random position for the cursor, which may be just off the screen.
func (g *generator) point(screen rpc.Size) rpc.Point {
	x := g.coordinate(screen.Width)
	y := g.coordinate(screen.Height)
	return rpc.Point{X: x, Y: y}
}

// pointInside returns a random position for a finger, which cannot be off the screen.
func (g *generator) pointInside(screen rpc.Size) rpc.Point {
	p := g.point(screen)
	p.X = max(0, min(p.X, screen.Width-1))
	p.Y = max(0, min(p.Y, screen.Height-1))
	return p
}

func (g *generator) coordinate(size int) int {
	if oneIn(g.random, edgeOdds) {
		return pick(g.random, []int{-1, 0, size - 1, size})
	}
	return g.random.IntN(max(size, 1))
}
