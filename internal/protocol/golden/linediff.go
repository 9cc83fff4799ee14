package golden

import (
	"fmt"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

const (
	// linesInMessage and linesInDifference are how many lines of a comparison an error has in those two places.
	linesInMessage    = 30
	linesInDifference = 300
	// contextLines is how many lines around a change are shown with it.
	contextLines = 2
	// maxLineRunes is how much of a line is shown.
	maxLineRunes = 500
)

// The marks of a line in a comparison.
const (
	markSame = "  "
	markGone = "- "
	markNew  = "+ "
)

type markedLine struct{ mark, text string }

// lineChanges has all the lines of two lists, in their order.
type lineChanges []markedLine

// compareLines takes linear time, as a golden of state may be long and this runs inside a game, without libraries.
// It does not always find the fewest changes if lines have moved. A line that replaces another comes right after it.
func compareLines(expected, actual []string) lineChanges {
	from := newLineQueue(expected)
	to := newLineQueue(actual)
	var changes lineChanges
	for len(from.lines) > 0 || len(to.lines) > 0 {
		isGone := len(from.lines) > 0 && to.count[from.lines[0]] == 0
		isNew := len(to.lines) > 0 && from.count[to.lines[0]] == 0
		switch {
		case isGone && isNew:
			changes = append(changes, markedLine{markGone, from.take()}, markedLine{markNew, to.take()})
		case isNew:
			changes = append(changes, markedLine{markNew, to.take()})
		case isGone || from.lines[0] != to.lines[0]:
			changes = append(changes, markedLine{markGone, from.take()})
		default:
			to.take()
			changes = append(changes, markedLine{markSame, from.take()})
		}
	}
	return changes
}

// lineQueue has the lines that are still to be compared, and how often each is among them.
type lineQueue struct {
	lines []string
	count map[string]int
}

func newLineQueue(lines []string) *lineQueue {
	q := &lineQueue{lines: lines, count: map[string]int{}}
	for _, line := range lines {
		q.count[line]++
	}
	return q
}

func (q *lineQueue) take() string {
	line := q.lines[0]
	q.lines = q.lines[1:]
	q.count[line]--
	return line
}

func (c lineChanges) count(mark string) int {
	n := 0
	for _, line := range c {
		if line.mark == mark {
			n++
		}
	}
	return n
}

func (c lineChanges) summary() string {
	return fmt.Sprintf("%s gone (-), %d new (+)", words.Count(c.count(markGone), "line"), c.count(markNew))
}

// excerpt returns up to limit of the lines that have changed, or are within context lines of such a one.
// With context, "…" stands for each gap between them.
func (c lineChanges) excerpt(context, limit int) []string {
	var shown []string
	last := -1
	for i, line := range c {
		near := c[max(0, i-context):min(len(c), i+context+1)]
		if near.count(markSame) == len(near) {
			continue
		}
		if len(shown) >= limit {
			rest := c[i:]
			return append(shown, "… and "+words.Count(len(rest)-rest.count(markSame), "more change"))
		}
		if context > 0 && last >= 0 && i > last+1 {
			shown = append(shown, "…")
		}
		shown = append(shown, line.mark+words.Clip(line.text, maxLineRunes))
		last = i
	}
	return shown
}
