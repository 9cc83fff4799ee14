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
	// faultRunes is how much of a fault's cause is shown, as it may quote the script.
	faultRunes = 1000
)

// format has what messages say of one kind of file.
type format struct {
	noun, version string
	// least is the shortest valid file.
	least string
}

// source is the text of a script or a config file, and the faults found in it.
type source struct {
	format format
	name   string
	text   []byte
	// lineStarts has the offset of each line.
	lineStarts []int

	faults []string
	// firstFaultLine is 0 while there is no fault.
	firstFaultLine int
	// moreFaults counts those beyond maxFaults.
	moreFaults int
}

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// read decodes and parses data.
func (s *source) read(data []byte) (root hujson.Value, ok bool) {
	s.lineStarts = []int{0}
	if len(data) > maxSize {
		s.fault(0, "the %s is over the limit of %d MiB", s.format.noun, maxSize>>20)
		return root, false
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		s.fault(0, "cannot decode the %s: %v", s.format.noun, err)
		return root, false
	}
	s.text = []byte(lineEndings.Replace(string(decoded)))
	for i, c := range s.text {
		if c == '\n' {
			s.lineStarts = append(s.lineStarts, i+1)
		}
	}
	// hujson insists on a newline after a closing comment.
	s.text = append(s.text, '\n')
	if !s.checkText() {
		return root, false
	}
	if root, err = hujson.Parse(bytes.Clone(s.text)); err != nil {
		s.syntaxFault(err)
		return root, false
	}
	// This blanks the clone's comments and keeps every offset.
	root.Standardize()
	return root, true
}

// checkText refuses what the parser would misread, recurse too far into, or need too much memory for.
func (s *source) checkText() bool {
	if len(bytes.TrimSpace(s.text)) == 0 {
		s.fault(0, "the %s is empty; the least it needs is %s", s.format.noun, s.format.least)
		return false
	}
	var scan sizeScanner
	for offset := 0; offset < len(s.text); {
		r, size := utf8.DecodeRune(s.text[offset:])
		if r == 0 || (r == utf8.RuneError && size == 1) {
			s.fault(offset, "this is not UTF-8 text; save the %s as UTF-8", s.format.noun)
			return false
		}
		used := scan.next(s.text[offset:])
		if scan.depth > maxNesting {
			s.fault(offset, "the %s is nested more than %d levels deep", s.format.noun, maxNesting)
			return false
		}
		if scan.values > wire.MaxValues {
			s.fault(offset, "the %s has more than the limit of %d million values",
				s.format.noun, wire.MaxValues/1_000_000)
			return false
		}
		offset += max(size, used)
	}
	return true
}

// sizeScanner counts the depth and the values of JSON with comments, without parsing it.
type sizeScanner struct {
	depth, values int
	// closer ends the string or the comment that the scanner is in, and is empty outside them.
	closer string
}

// next takes in the start of text, and returns how many bytes of it that was.
func (s *sizeScanner) next(text []byte) int {
	pair := string(text[:min(2, len(text))])
	switch {
	case s.closer == `"` && (pair == `\"` || pair == `\\`):
		return 2
	case s.closer != "":
		if strings.HasPrefix(pair, s.closer) {
			size := len(s.closer)
			s.closer = ""
			return size
		}
	case text[0] == '"':
		s.closer = `"`
	case pair == "//":
		s.closer = "\n"
	case pair == "/*":
		s.closer = "*/"
		return 2
	case text[0] == ',':
		s.values++
	case text[0] == '}' || text[0] == ']':
		s.depth--
	case text[0] == '{' || text[0] == '[':
		s.depth++
		s.values++
	}
	return 1
}

// syntaxFault rewords an error of hujson's, which has its place only in its text.
func (s *source) syntaxFault(err error) {
	var line, column int
	if _, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column); scanErr != nil {
		s.fault(0, "%v", err)
		return
	}
	offset := len(s.text) - 1
	if line <= len(s.lineStarts) {
		offset = min(offset, s.lineStarts[line-1]+column-1)
	}
	cause := strings.SplitN(err.Error(), ": ", 3)[2]
	found, _ := utf8.DecodeRune(s.text[offset:])
	switch {
	case strings.Contains(cause, "unexpected EOF"):
		cause = "the " + s.format.noun + " ends too soon; a bracket, quote or comment is not closed"
	case strings.Contains(cause, "expecting ','") && strings.ContainsRune(`{["`, found):
		cause += "; is a comma missing before it?"
	case strings.ContainsRune("'“”‘’", found):
		cause += `; strings take straight double quotes (")`
	}
	s.fault(offset, "%.200s", cause)
}

// line returns the number, from 1, of the line that has an offset.
func (s *source) line(offset int) int {
	return sort.Search(len(s.lineStarts), func(i int) bool { return s.lineStarts[i] > offset })
}

func (s *source) fault(offset int, format string, args ...any) {
	if len(s.faults) == maxFaults {
		s.moreFaults++
		return
	}
	line := s.line(offset)
	if len(s.faults) == 0 {
		s.firstFaultLine = line
	}
	text := words.Clip(fmt.Sprintf(format, args...), faultRunes)
	if s.name != "" {
		column := 1 + utf8.RuneCount(s.text[s.lineStarts[line-1]:offset])
		text = fmt.Sprintf("%s:%d:%d: %s", s.name, line, column, text)
	}
	s.faults = append(s.faults, text)
}

func (s *source) err() error {
	if len(s.faults) == 0 {
		return nil
	}
	faults := slices.Clone(s.faults)
	if s.moreFaults > 0 {
		faults = append(faults, fmt.Sprintf("and %d more", s.moreFaults))
	}
	return &rpc.Error{Kind: rpc.KindScript, Message: strings.Join(faults, "\n"), Line: s.firstFaultLine}
}
