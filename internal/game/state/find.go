package state

import (
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// Match is a value that a search found.
type Match = expr.Match

// Find searches under p for names that contain text, strings that contain it
// and other values that equal it, all ignoring case. From the root of a Game it
// also searches the package variables and the exporters. It returns up to
// limit matches, shortest paths first, and whether there may be more.
func (p Path) Find(root any, text string, limit int) (matches []Match, cut bool, err error) {
	f := finder{text: strings.ToLower(text), limit: limit}
	f.number, f.isNumber = parseNumber(f.text)
	cut, err = p.searchUnder(root, f.look)
	return f.matches, cut, err
}

// finder is what Find is after, and what it has found.
type finder struct {
	// text is in lower case.
	text string
	// number is text as a number, if isNumber is true.
	number   number
	isNumber bool
	limit    int
	matches  []Match
}

// look checks one value, and returns false for a match that there is no room for.
func (f *finder) look(pl place, v value) bool {
	if !f.matchesName(pl) && !f.matchesValue(v) {
		return true
	}
	if len(f.matches) == f.limit {
		return false
	}
	preview := writer{limits: Limits{Depth: 1, Items: 8}, budget: 16}
	preview.value(pl.value, 0)
	f.matches = append(f.matches, Match{Path: pl.path().String(), Value: preview.out})
	return true
}

func (f *finder) matchesName(pl place) bool {
	return pl.named && strings.Contains(strings.ToLower(pl.segment), f.text)
}

func (f *finder) matchesValue(v value) bool {
	switch v.kind {
	case stringKind:
		return strings.Contains(strings.ToLower(v.text), f.text)
	case numberKind:
		return f.isNumber && v.number.equals(f.number)
	case boolKind:
		return strconv.FormatBool(v.truth) == f.text
	default:
		return false
	}
}

// EachOpaque shows visit a pointer to each struct that is not looked into, such as the
// engine's images, under all of a game's roots. Shorter paths come first.
func EachOpaque(root any, visit func(path Path, pointer any)) {
	look := func(pl place, v value) bool {
		if isOpaque(v.composite) && v.composite.CanAddr() {
			visit(pl.path(), v.composite.Addr().Interface())
		}
		return true
	}
	// What cannot be read, or lies beyond the budget, simply gets no path.
	_, _ = Path{}.searchUnder(root, look)
}
