package cli

import (
	"fmt"
	"io"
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

// console is the command's two streams. If stderr is a terminal, its last line may be a status line,
// which is written over as work goes on. Any goroutine may use it.
type console struct {
	// terminal gets the status line. It is nil if there is to be none.
	terminal io.Writer
	// width returns the number of the terminal's columns.
	width func() int
	// colours is set if stdout may have colours.
	colours bool
	// merged is set if both streams go to one file or pipe, whose reader cannot tell them apart.
	merged bool

	mu sync.Mutex
	// status is the text of the status line, or "" if none is shown.
	status string
}

func newConsole(stdout, stderr *os.File) *console {
	c := &console{
		width:   func() int { return widthOf(stderr) },
		colours: isRichTerminal(stdout) && os.Getenv("NO_COLOR") == "",
		merged:  isSameFile(stdout, stderr) && !term.IsTerminal(int(stderr.Fd())),
	}
	if isRichTerminal(stderr) {
		c.terminal = stderr
	}
	return c
}

// isRichTerminal reports whether control sequences may be written to a file.
func isRichTerminal(file *os.File) bool {
	wantsPlainLines := os.Getenv("CI") != "" || os.Getenv("TERM") == "dumb"
	return !wantsPlainLines && term.IsTerminal(int(file.Fd()))
}

func isSameFile(a, b *os.File) bool {
	infoA, errA := a.Stat()
	infoB, errB := b.Stat()
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func widthOf(terminal *os.File) int {
	width, _, err := term.GetSize(int(terminal.Fd()))
	if err != nil || width < minWidth {
		return defaultWidth
	}
	return width
}

func (c *console) hasStatusLine() bool { return c.terminal != nil }

// setStatus replaces the status line, if there can be one. "" takes it away.
func (c *console) setStatus(text string) {
	if !c.hasStatusLine() {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.eraseStatus()
	c.status = strings.NewReplacer("\n", " ", "\t", " ").Replace(words.Printable(text))
	if c.status != "" {
		// With wrapping off, wide characters cannot push it onto a second line.
		_, _ = fmt.Fprint(c.terminal, wrapOff, words.Clip(c.status, c.width()-2), wrapOn)
	}
}

// eraseStatus needs c.mu.
func (c *console) eraseStatus() {
	if c.status != "" {
		_, _ = fmt.Fprint(c.terminal, clearLine)
		c.status = ""
	}
}

// stream returns a writer to out that first takes the status line away. The next setStatus brings it back.
func (c *console) stream(out io.Writer) io.Writer { return consoleStream{console: c, out: out} }

type consoleStream struct {
	console *console
	out     io.Writer
}

func (s consoleStream) Write(text []byte) (int, error) {
	s.console.mu.Lock()
	defer s.console.mu.Unlock()
	s.console.eraseStatus()
	return s.out.Write(text)
}

// paint colours a word of ours for stdout, if that may have colours.
func (c *console) paint(colour, word string) string {
	if !c.colours {
		return word
	}
	return colour + word + plainStyle
}
