package agent

import (
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// linesNamed is how many lines of text an error lists.
const linesNamed = 20

// aim is the text that an input is to land on.
type aim struct {
	text string
	nth  int // From 1, or 0 if there must be just one.
}

// find returns the middle of the text. If that is not there, missing is set too.
func (m aim) find() (at image.Point, missing bool, err error) {
	lines := scene.Lines()
	found := scene.Find(lines, m.text)
	switch {
	case len(found) == 0:
		var texts []string
		for _, l := range lines {
			texts = append(texts, l.Text)
		}
		return at, true, rpc.Errorf(rpc.KindNotFound, "no text has %q; %s%s", m.text, screenShows(), words.Hint(m.text, texts))
	case len(found) < m.nth:
		return at, true, rpc.Errorf(rpc.KindNotFound, "nth is %d, but %q matches only:%s", m.nth, m.text, numbered(found))
	case len(found) > 1 && m.nth == 0:
		return at, false, fmt.Errorf("%q is ambiguous; give more of the text, or pick one with nth:%s", m.text, numbered(found))
	}
	b := found[max(m.nth, 1)-1].Box
	return b.Min.Add(b.Size().Div(2)), false, nil
}

func numbered(lines []scene.Line) string {
	var b strings.Builder
	for i, l := range lines[:min(len(lines), linesNamed)] {
		l.Text = words.Clip(l.Text, 80)
		fmt.Fprintf(&b, "\n  %d. %v", i+1, labelOf(l))
	}
	if len(lines) > linesNamed {
		fmt.Fprintf(&b, "\n  and %d more", len(lines)-linesNamed)
	}
	return b.String()
}

// screenShows lists the text on the screen, for an error.
func screenShows() string {
	lines := scene.Lines()
	if len(lines) == 0 {
		return "the screen has no text that can be read"
	}
	var quoted []string
	for _, l := range lines[:min(len(lines), linesNamed)] {
		quoted = append(quoted, fmt.Sprintf("%q", words.Clip(l.Text, 80)))
	}
	if len(lines) > linesNamed {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(lines)-linesNamed))
	}
	return "the screen shows " + strings.Join(quoted, ", ")
}

// awaitText runs ticks until the text that an input aims at is there, if it has one.
func (a *Agent) awaitText(c caller, m aim, timeout *time.Duration, async bool) error {
	if m.text == "" || async {
		return nil
	}
	limit := defaultWaitTimeout
	if timeout != nil {
		limit = *timeout
	}
	var clock stopwatch
	_, err := a.perform(c, &task{looks: true, poll: func(ticks int64) (bool, error) {
		clock.observe(a.ticksPerSecond())
		waits := clock.elapsed() < limit
		if waits && !scene.Shows(m.text) {
			return false, nil
		}
		switch _, missing, err := m.find(); {
		case missing && waits:
			return false, nil
		case missing:
			return false, rpc.Errorf(rpc.KindTimeout, "after %s, %v", words.Count(ticks, "tick"), err)
		default:
			return true, err
		}
	}})
	return err
}

// aimed makes g find its place, which it reads from x and y, as it begins.
func aimed(g *gesture, m aim, x, y *int) *gesture {
	begin := g.begin
	g.looks, g.begin = true, func() error {
		at, _, err := m.find()
		if err != nil {
			return err
		}
		*x, *y = at.X, at.Y
		return begin()
	}
	return g
}

// after returns the gesture that is first, which takes one tick, and then second.
func after(first, second *gesture) *gesture {
	return &gesture{ticks: 1 + second.ticks, begin: first.begin, undo: second.undo, then: func(done int64) error {
		switch {
		case done == 1:
			return second.begin()
		case second.then != nil:
			return second.then(done - 1)
		}
		return nil
	}}
}
