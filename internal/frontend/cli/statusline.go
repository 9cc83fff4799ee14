package cli

import (
	"fmt"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// These are the terminal's control sequences.
const (
	red        = "\x1b[31m"
	green      = "\x1b[32m"
	plainStyle = "\x1b[0m"
	clearLine  = "\r\x1b[K"
	wrapOff    = "\x1b[?7l"
	wrapOn     = "\x1b[?7h"
)

// A terminal that does not give a width of at least minWidth is taken to have defaultWidth.
const (
	minWidth     = 10
	defaultWidth = 80
)

// statusLine is the last line of a terminal, which is written over as work goes
// on. Anywhere else it shows nothing. Any goroutine may use it.
type statusLine struct {
	// terminal is nil if there is none.
	terminal *os.File
	mu       sync.Mutex
	text     string
}

func (a *app) newStatusLine() *statusLine {
	file, _ := a.stdout.(*os.File)
	isTerminal := file != nil && term.IsTerminal(int(file.Fd()))
	wantsPlainLines := a.json || os.Getenv("CI") != "" || os.Getenv("TERM") == "dumb"
	if !isTerminal || wantsPlainLines {
		return &statusLine{}
	}
	return &statusLine{terminal: file}
}

// set replaces the line's text.
func (s *statusLine) set(text string) {
	s.above(func() { s.text = strings.NewReplacer("\n", " ", "\t", " ").Replace(words.Printable(text)) })
}

// above takes the line away while output prints whole lines.
func (s *statusLine) above(output func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.terminal == nil {
		output()
		return
	}
	_, _ = fmt.Fprint(s.terminal, clearLine)
	output()
	width, _, err := term.GetSize(int(s.terminal.Fd()))
	if err != nil || width < minWidth {
		width = defaultWidth
	}
	// With wrapping off, wide characters cannot push it onto a second line.
	_, _ = fmt.Fprint(s.terminal, wrapOff, words.Clip(s.text, width-2), wrapOn)
}

// paint colours a word of ours, on a terminal.
func (s *statusLine) paint(colour, word string) string {
	if s.terminal == nil || os.Getenv("NO_COLOR") != "" {
		return word
	}
	return colour + word + plainStyle
}
