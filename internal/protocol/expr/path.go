package expr

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// MaxLength is the length in bytes of the longest path or condition.
const MaxLength = 16 << 10

// ErrPathNotFound matches, through errors.Is, the error for a path that leads nowhere.
var ErrPathNotFound = errors.New("path not found")

// Path names a value inside a game. The zero Path is the root.
type Path struct {
	// Exporter names the state exporter at which the path starts. It is empty for a path
	// that starts at the game itself.
	Exporter string
	// Segments has the field names, indexes and map keys that lead to the value.
	Segments []string
	// Selectors has, at the index of each segment that is computed, how that is done. The segment is
	// then its text. Selectors ends with the last such segment, so most paths have none.
	Selectors []*Selector
}

// Match is a value that a search of a game's state found, as a reply carries it.
type Match struct {
	Path  string          `json:"path"`
	Value json.RawMessage `json:"value"`
}

// ParsePath reads a path such as player.pos.x, items.0.name, items[0].name,
// skills["fire ball"], items[len(items)-1], items[name == "key"], items[*].name,
// type(scene) or @stats.score. A backslash makes the next character
// part of a name. The empty path and "." are the root.
func ParsePath(text string) (Path, error) {
	if err := checkLength("path", text); err != nil {
		return Path{}, err
	}
	trimmed := strings.TrimSpace(text)
	if trimmed == "" || trimmed == "." {
		return Path{}, nil
	}
	if path, ok := parseCallPath(trimmed); ok {
		return path, nil
	}
	path, rest, err := scanPath(trimmed, isAnyRune)
	if err != nil {
		return Path{}, fmt.Errorf("bad path %q: %w", text, err)
	}
	if rest != "" {
		return Path{}, fmt.Errorf(`bad path %q: expected "." or "[" before %q`, text, rest)
	}
	return path, nil
}

func checkLength(noun, text string) error {
	if len(text) > MaxLength {
		return fmt.Errorf("the %s %.40q… is over the limit of %d KiB", noun, text, MaxLength>>10)
	}
	return nil
}

// In returns p as a path into the named exporter. For the empty name it returns p.
func (p Path) In(exporter string) Path {
	if exporter != "" {
		p.Exporter = exporter
	}
	return p
}

// Prefix returns the path of p's first n segments.
func (p Path) Prefix(n int) Path {
	p.Segments = p.Segments[:n]
	p.Selectors = trimSelectors(p.Selectors[:min(n, len(p.Selectors))])
	return p
}

// Selector returns how the segment at index i is computed, or nil if it is not.
func (p Path) Selector(i int) *Selector {
	if i >= len(p.Selectors) {
		return nil
	}
	return p.Selectors[i]
}

// WithSegment returns a copy of p whose segment at index i is the one given, and is not computed.
func (p Path) WithSegment(i int, segment string) Path {
	p.Segments = slices.Clone(p.Segments)
	p.Segments[i] = segment
	if p.Selector(i) != nil {
		p.Selectors = slices.Clone(p.Selectors)
		p.Selectors[i] = nil
		p.Selectors = trimSelectors(p.Selectors)
	}
	return p
}

func trimSelectors(selectors []*Selector) []*Selector {
	for i := len(selectors) - 1; i >= 0; i-- {
		if selectors[i] != nil {
			return selectors[:i+1]
		}
	}
	return nil
}

// with adds a segment to a path that is being parsed. selector may be nil.
func (p Path) with(segment string, selector *Selector) Path {
	if selector != nil {
		p.Selectors = append(p.Selectors, make([]*Selector, len(p.Segments)-len(p.Selectors))...)
		p.Selectors = append(p.Selectors, selector)
	}
	p.Segments = append(p.Segments, segment)
	return p
}

// Child returns p with one more segment. The result has an array of its own, so
// several children of one path do not overwrite each other.
func (p Path) Child(segment string) Path {
	p.Segments = append(slices.Clip(p.Segments), segment)
	return p
}

// String returns p in a form that ParsePath and conditions accept.
func (p Path) String() string {
	var b strings.Builder
	if p.Exporter != "" {
		b.WriteString("@" + escapeName(p.Exporter))
	}
	for i, segment := range p.Segments {
		selector := p.Selector(i)
		isCall := selector != nil && selector.Kind == CallSelector
		switch {
		case (selector != nil && !isCall) || isIndex(segment):
			b.WriteString("[" + segment + "]")
		case !isCall && !isPlainName(segment):
			b.WriteString("[" + strconv.Quote(segment) + "]")
		case b.Len() > 0:
			b.WriteString("." + segment)
		default:
			b.WriteString(segment)
		}
	}
	if b.Len() == 0 {
		return "."
	}
	return b.String()
}

// escapeName puts a backslash before each character that would end a name in a condition.
func escapeName(name string) string {
	var b strings.Builder
	for _, r := range name {
		if !isNameRune(r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

// isPlainName reports whether a segment can be written without quotes.
func isPlainName(segment string) bool {
	return segment != "" && strings.TrimFunc(segment, isNameRune) == ""
}

func isIndex(segment string) bool {
	digits := strings.TrimPrefix(segment, "-")
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}
