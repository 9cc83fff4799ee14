package explore

import (
	"regexp"
	"slices"
	"sync"

	"github.com/ebipilot/ebipilot/internal/ingame/probe"
)

// lore is what all runs have learnt of a game's controls. Any goroutine may use it.
type lore struct {
	bounds Bounds

	mu    sync.Mutex
	known []control
	// ends counts the runs that a control, or a label, was the last thing to happen in.
	ends map[control]int
	// asks counts, of all the stretches, those in which a control was asked for.
	asks      map[control]int
	stretches int
}

func newLore(b Bounds) *lore {
	return &lore{bounds: b, known: b.named(), ends: map[control]int{}, asks: map[control]int{}}
}

// controls returns those that answer some questions, or with all set any that has been asked.
func (l *lore) controls(asked []probe.Question, all bool) []control {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := l.bounds.named()
	l.stretches++
	for _, q := range asked {
		for _, c := range controlsFor(q) {
			if !l.bounds.allow(c) || slices.Contains(now, c) {
				continue
			}
			l.asks[c]++
			if now = append(now, c); !slices.Contains(l.known, c) {
				l.known = append(l.known, c)
			}
		}
	}
	if all || len(now) == 0 {
		return slices.Clone(l.known)
	}
	return now
}

// rare reports whether the game asks for a control only at times.
func (l *lore) rare(c control) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.asks[c] > 0 && l.asks[c] < l.stretches/5
}

var digits = regexp.MustCompile(`\d+`)

// labelled stands for pressing a line of text, whatever numbers it has.
func labelled(text string) control { return control{Name: digits.ReplaceAllString(text, "#")} }

// appeal is 1, or less for what tends to end a run, as "Quit" does.
func (l *lore) appeal(c control) float64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return max(1/float64(1+l.ends[c]), 0.02)
}

// ended notes a run that stopped early. Only a quit is put down to a key, since
// the last key before a crash is often one that the game cannot be played without.
func (l *lore) ended(p plan, quit bool) {
	const soon = 10 // Ticks.
	if len(p.Actions) == 0 || p.Ticks-p.Actions[len(p.Actions)-1].At > soon {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if last := p.Actions[len(p.Actions)-1]; last.Text != "" && last.Kind != typeKind {
		l.ends[labelled(last.Text)]++
	} else if quit && last.Kind == keyKind {
		l.ends[last.control]++
	}
}
