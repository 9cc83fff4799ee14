package cli

import (
	"fmt"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

const (
	red   = "31"
	green = "32"
)

// statusLine is the last line of a terminal, which is written over as work goes
// on. Anywhere else it shows nothing. Any goroutine may use it.
type statusLine struct {
	terminal *os.File // Nil if there is none.
	mu       sync.Mutex
	text     string
}

func (a *app) newStatusLine() *statusLine {
	file, _ := a.stdout.(*os.File)
	if file == nil || a.json || !term.IsTerminal(int(file.Fd())) || os.Getenv("CI") != "" || os.Getenv("TERM") == "dumb" {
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
	_, _ = fmt.Fprint(s.terminal, "\r\x1b[K")
	output()
	width, _, err := term.GetSize(int(s.terminal.Fd()))
	if err != nil || width < 10 {
		width = 80
	}
	// With wrapping off, wide characters cannot push it onto a second line.
	_, _ = fmt.Fprint(s.terminal, "\x1b[?7l", words.Clip(s.text, width-2), "\x1b[?7h")
}

// paint colours a word of ours, on a terminal.
func (s *statusLine) paint(colour, word string) string {
	if s.terminal == nil || os.Getenv("NO_COLOR") != "" {
		return word
	}
	return "\x1b[" + colour + "m" + word + "\x1b[0m"
}
