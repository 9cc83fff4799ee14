package state

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// buriedShare limits the matches in libraries' internals and embedded files that follow the game's
// own, to one in so many of the limit.
const buriedShare = 20

// Match is a value that a search found.
type Match = expr.Match

// Find searches under p for names that contain text, strings that contain it
// and other values that equal it, all ignoring case. From the root of a Game it
// also searches the package variables and the exporters. It returns up to
// limit matches, the game's own and then the shortest paths first, and whether there may be more.
func (p Path) Find(root any, text string, limit int) (matches []Match, cut bool, err error) {
	f := finder{text: strings.ToLower(text), limit: limit}
	f.number, f.isNumber = parseNumber(f.text)
	cut, err = p.searchUnder(root, f.look)
	room := limit - len(f.matches)
	if len(f.matches) > 0 {
		room = min(room, max(limit/buriedShare, 1))
	}
	matches = slices.Concat(f.matches, f.buried[:min(room, len(f.buried))])
	return matches, cut || len(f.buried) > room, err
}

// finder is what Find is after, and what it has found.
type finder struct {
	// text is in lower case.
	text string
	// number is text as a number, if isNumber is true.
	number   number
	isNumber bool
	limit    int
	// matches has the game's own, and buried the others: one more than limit at most, to tell that there are more.
	matches, buried []Match
}

// look checks one value, and returns false for a match that there is no room for.
func (f *finder) look(pl place, v value) bool {
	if !f.matchesName(pl) && !f.matchesValue(v) {
		return true
	}
	switch {
	case pl.buried && len(f.buried) > f.limit:
		// One of the game's own values may still lie further in.
	case pl.buried:
		f.buried = append(f.buried, matchAt(pl))
	case len(f.matches) == f.limit:
		return false
	default:
		f.matches = append(f.matches, matchAt(pl))
	}
	return true
}

func matchAt(pl place) Match {
	// The match is written one level down, so that it is itself folded or cut if it is large.
	preview := writer{limits: Limits{Depth: 2, Items: 8, Overview: true}, budget: 16}
	preview.value(pl.value, 1)
	return Match{Path: pl.path().String(), Value: preview.out}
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
// engine's images, and to each embed.FS, under all of a game's roots. Shorter paths come
// first. It returns how many values it went through.
func EachOpaque(root any, visit func(path Path, pointer any)) (looked int) {
	look := func(pl place, v value) bool {
		looked++
		if (isOpaque(v.composite) || isEmbeddedFiles(v.composite)) && v.composite.CanAddr() {
			visit(pl.path(), v.composite.Addr().Interface())
		}
		return true
	}
	// What cannot be read, or lies beyond the budget, simply gets no path.
	_, _ = Path{}.searchUnder(root, look)
	return looked
}
