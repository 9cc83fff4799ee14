package explore

import (
	"regexp"
	"slices"
	"sync"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

// lore is what all runs have learnt of a game's controls. Any goroutine may use it.
type lore struct {
	bounds Bounds

	mu    sync.Mutex
	known []control
	// asks counts the stretches in which a control was asked for.
	asks map[control]int
	// uses counts the runs that had a control or a label, and ends those that it was the last thing in.
	uses, ends map[control]int
}

func newLore(b Bounds) *lore {
	return &lore{bounds: b, known: b.named(), asks: map[control]int{}, uses: map[control]int{}, ends: map[control]int{}}
}

// answers returns the controls that answer a stretch's questions.
func (l *lore) answers(asked []probe.Question) []control {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := l.bounds.named()
	for _, q := range asked {
		for _, c := range controlsFor(q) {
			if !l.bounds.allow(c) || slices.Contains(now, c) {
				continue
			}
			if now, l.asks[c] = append(now, c), l.asks[c]+1; l.asks[c] == 1 {
				l.known = append(l.known, c)
			}
		}
	}
	return now
}

// all returns every control that has been asked for.
func (l *lore) all() []control {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.known)
}

// rare reports whether the game asks for a control far less often than for another of those that it is asking for.
func (l *lore) rare(c control, among []control) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.asks[c] > 0 && slices.ContainsFunc(among, func(other control) bool { return l.asks[c] < l.asks[other]/4 })
}

var digits = regexp.MustCompile(`\d+`)

// labelled stands for pressing a line of text, whatever numbers it has.
func labelled(text string) control { return control{Name: digits.ReplaceAllString(text, "#")} }

// appeal is 1, or less for what tends to end a run, as "Quit" and the way to a known crash do.
func (l *lore) appeal(c control) float64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return 1 / (1 + 10*float64(l.ends[c])/float64(1+l.uses[c]))
}

// played notes a run's own input, which cut says has ended it early.
func (l *lore) played(actions []action, cut bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	used := map[control]bool{}
	for i, a := range actions {
		c := a.control
		if a.Text != "" && a.Kind != typeKind {
			c = labelled(a.Text)
		}
		if !used[c] {
			used[c], l.uses[c] = true, l.uses[c]+1
		}
		if cut && i == len(actions)-1 {
			l.ends[c]++
		}
	}
}
