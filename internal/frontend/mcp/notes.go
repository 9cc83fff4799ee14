package mcp

import (
	"slices"
	"sync"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

const (
	maxNotes  = 8
	noteRunes = 1000
)

// notes is what a call's builds and jobs have said, which a command would print. Some of it warns
// that the game is not built as its project says, and progress does not reach the model.
// Any goroutine may use it.
type notes struct {
	mu    sync.Mutex
	lines []string
}

func (n *notes) add(text string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	line := "Note: " + words.Clip(text, noteRunes)
	if len(n.lines) < maxNotes && !slices.Contains(n.lines, line) {
		n.lines = append(n.lines, line)
	}
}

func (n *notes) list() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.lines)
}

// note is the Say of the call's sessions.
func (c *call) note(text string) {
	c.notifier.say(text)
	c.notes.add(text)
}

// advise passes on what would make the call faster.
func (c *call) advise(advice []string) {
	for _, line := range advice {
		c.notes.add(line)
	}
}
