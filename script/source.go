package script

import (
	"bytes"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ebipilot/ebipilot/internal/protocol/wire"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	maxNesting = 200
	maxFaults  = 10
)

// source is a script's text, and the faults found in it.
type source struct {
	name   string
	text   []byte
	lines  []int // The offset at which each starts.
	faults []string
	more   int // Faults beyond those listed.
}

// read decodes and parses data.
func (s *source) read(data []byte) (root hujson.Value, ok bool) {
	s.lines = []int{0}
	if len(data) > maxSize {
		s.fault(0, "the script is over the limit of %d MiB", maxSize>>20)
		return root, false
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		s.fault(0, "cannot decode the script: %v", err)
		return root, false
	}
	// The last newline ends a closing comment, which hujson insists on.
	s.text = append(bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n")), '\n')
	for i, c := range s.text[:len(s.text)-1] {
		if c == '\n' {
			s.lines = append(s.lines, i+1)
		}
	}
	if !s.checkText() {
		return root, false
	}
	if root, err = hujson.Parse(bytes.Clone(s.text)); err != nil {
		s.syntaxFault(err)
		return root, false
	}
	root.Standardize() // This blanks the clone's comments and keeps every offset.
	return root, true
}

// checkText refuses what the parser would misread or recurse too far into.
func (s *source) checkText() bool {
	if len(bytes.TrimSpace(s.text)) == 0 {
		s.fault(0, `the script is empty; the least it needs is {"commands": []}`)
		return false
	}
	depth, values, closer := 0, 0, ""
	for i := 0; i < len(s.text); {
		r, size := utf8.DecodeRune(s.text[i:])
		next := string(s.text[i:min(i+2, len(s.text))])
		switch {
		case r == 0 || r == utf8.RuneError && size == 1:
			s.fault(i, "this is not UTF-8 text; save the script as UTF-8")
			return false
		case closer == `"` && (next == `\"` || next == `\\`):
			size = 2
		case closer != "":
			if strings.HasPrefix(next, closer) {
				closer, size = "", len(closer)
			}
		case r == '"':
			closer = `"`
		case next == "//":
			closer = "\n"
		case next == "/*":
			closer, size = "*/", 2
		case r == ',':
			values++
		case r == '}' || r == ']':
			depth--
		case r == '{' || r == '[':
			if depth, values = depth+1, values+1; depth > maxNesting {
				s.fault(i, "the script is nested more than %d levels deep", maxNesting)
				return false
			}
		}
		if values > wire.MaxValues {
			s.fault(i, "the script has more than the limit of %d million values", wire.MaxValues/1_000_000)
			return false
		}
		i += size
	}
	return true
}

func (s *source) syntaxFault(err error) {
	var line, column int
	if _, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column); scanErr != nil {
		s.fault(0, "%v", err)
		return
	}
	offset := min(s.lines[min(line, len(s.lines))-1]+column-1, len(s.text)-1)
	if line > len(s.lines) {
		offset = len(s.text) - 1
	}
	cause := strings.SplitN(err.Error(), ": ", 3)[2]
	switch r, _ := utf8.DecodeRune(s.text[offset:]); {
	case strings.Contains(cause, "unexpected EOF"):
		cause = "the script ends too soon; a bracket, quote or comment is not closed"
	case strings.Contains(cause, "expecting ','") && strings.ContainsRune(`{["`, r):
		cause += "; is a comma missing before it?"
	case strings.ContainsRune("'“”‘’", r):
		cause += `; strings take straight double quotes (")`
	}
	s.fault(offset, "%.200s", cause)
}

func (s *source) line(offset int) int {
	return sort.Search(len(s.lines), func(i int) bool { return s.lines[i] > offset })
}

func (s *source) fault(offset int, format string, args ...any) {
	if len(s.faults) == maxFaults {
		s.more++
		return
	}
	line := s.line(offset)
	column := 1 + utf8.RuneCount(s.text[s.lines[line-1]:offset])
	s.faults = append(s.faults, fmt.Sprintf("%s:%d:%d: %s", s.name, line, column, words.Clip(fmt.Sprintf(format, args...), 1000)))
}

func (s *source) err() error {
	if len(s.faults) == 0 {
		return nil
	}
	faults := slices.Clone(s.faults)
	if s.more > 0 {
		faults = append(faults, fmt.Sprintf("and %d more", s.more))
	}
	return rpc.Errorf(rpc.KindScript, "%s", strings.Join(faults, "\n"))
}
