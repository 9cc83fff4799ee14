package explore

import (
	"regexp"
	"slices"
	"sync"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// A control is rare if the game has asked about another more than rareRatio times as often.
	rareRatio = 4
	// endPenalty is about how many times less a control is used if it ends every run that has it.
	endPenalty = 10
)

// controlStats is what all the runs have learned about the game's controls. Any goroutine may use it.
type controlStats struct {
	bounds Bounds

	mu sync.Mutex
	// known has the keys that the bounds name, and every allowed control that the game has asked about.
	known []control
	// asks counts the segments in which the game asked about each control.
	asks map[control]int
	// uses counts the runs that used each control, and ends those that it seems to have ended.
	// A press on text counts for its textControl.
	uses, ends map[control]int
}

func newControlStats(bounds Bounds) *controlStats {
	return &controlStats{
		bounds: bounds,
		known:  bounds.namedKeys(),
		asks:   map[control]int{},
		uses:   map[control]int{},
		ends:   map[control]int{},
	}
}

// offeredIn returns the controls to use after a segment: the keys that the bounds name, and the allowed controls that
// the game asked about. It also counts those as asked about.
func (s *controlStats) offeredIn(result probe.Result) []control {
	s.mu.Lock()
	defer s.mu.Unlock()
	offered := s.bounds.namedKeys()
	for _, c := range controlsAskedIn(result) {
		if !s.bounds.allow(c) || slices.Contains(offered, c) {
			continue
		}
		offered = append(offered, c)
		if s.asks[c] == 0 {
			s.known = append(s.known, c)
		}
		s.asks[c]++
	}
	return offered
}

// all returns every control that has been offered.
func (s *controlStats) all() []control {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.known)
}

// isRare reports whether the game asks about a control far less often than about one of those that are offered.
func (s *controlStats) isRare(c control, offered []control) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	asks := s.asks[c]
	if asks == 0 {
		return false
	}
	return slices.ContainsFunc(offered, func(other control) bool { return asks < s.asks[other]/rareRatio })
}

// safety returns 1, or less for a control that tends to end runs, as "Quit" and the way to a known crash do.
func (s *controlStats) safety(c control) float64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return 1 / (1 + endPenalty*float64(s.ends[c])/float64(1+s.uses[c]))
}

// addRun records the actions that a run generated. blameLast is set if the last of them seems to have ended the run.
func (s *controlStats) addRun(actions []action, blameLast bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	used := map[control]bool{}
	for i, a := range actions {
		c := a.control
		if a.aimsAtText() {
			c = textControl(a.Text)
		}
		if !used[c] {
			used[c] = true
			s.uses[c]++
		}
		if blameLast && i == len(actions)-1 {
			s.ends[c]++
		}
	}
}

var digits = regexp.MustCompile(`\d+`)

// templateOf returns a line of text with "#" in place of each number.
func templateOf(text string) string { return digits.ReplaceAllString(text, "#") }

// textControl returns the key in controlStats for pressing a line of text, whatever numbers it has.
func textControl(text string) control { return control{Name: templateOf(text)} }
