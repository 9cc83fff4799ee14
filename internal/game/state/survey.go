package state

import (
	"reflect"
	"strconv"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

const (
	// maxSurveyedLength is the longest list or map that a survey looks into. Longer ones are tiles, particles and assets.
	maxSurveyedLength = 64
	maxSurveyedText   = 40
)

// LeafKind says what a Leaf stands for.
type LeafKind int

// These are the kinds of Leaf.
const (
	IntegerLeaf LeafKind = iota
	FloatLeaf
	// LengthLeaf is the length of a list or a map.
	LengthLeaf
	// TextLeaf is a boolean, a string, a nil, or the type behind a pointer or an interface.
	TextLeaf
)

// Scalar is the value of a Leaf. Two can be compared with ==.
type Scalar struct {
	Kind   LeafKind
	Number float64
	// Text is set in place of Number for a TextLeaf.
	Text string
}

// String returns the value for people. It is never empty.
func (s Scalar) String() string {
	switch {
	case s.Kind != TextLeaf:
		return strconv.FormatFloat(s.Number, 'f', -1, 64)
	case s.Text == "":
		return `""`
	default:
		return words.Clip(s.Text, maxSurveyedText)
	}
}

// Leaf is one small value that a survey has come to.
type Leaf struct {
	Scalar
	// ID is a hash of the path, which is much cheaper than the path itself.
	ID    uint64
	place place
}

// Path returns an expression for the leaf.
func (l Leaf) Path() string {
	if l.Kind == LengthLeaf {
		return "len(" + l.place.path().String() + ")"
	}
	return l.place.path().String()
}

// PackageSought reports whether a path has had the package variables looked up, which is slow only the first time.
func (g *Game) PackageSought() bool { return g.packageSought.Load() }

// Survey shows visit the game's small values, those with the shortest paths first, until it has gone through limit
// values. It leaves out libraries' internals, and exporters, which may change the game. What cannot be read ends it.
func (g *Game) Survey(limit int, withPackages bool, visit func(Leaf)) {
	s := search{isClosed: isTooLongToSurvey, queued: map[identity]bool{}}
	var ids pathHasher
	s.look = func(pl place, v value) bool {
		if pl.parent != nil && pl.parent.buried {
			// Buried places are opened last, so only internals are left.
			return false
		}
		scalar, ok := scalarOf(pl.value, v)
		if ok && pl.parent != nil && !pl.buried {
			visit(Leaf{Scalar: scalar, ID: ids.of(pl), place: pl})
		}
		return s.looked < limit
	}
	_ = guard(func() error {
		starts := []Path{{}}
		if withPackages {
			for _, name := range g.Packages() {
				starts = append(starts, Path{}.child(name))
			}
		}
		for _, start := range starts {
			if err := s.startAt(g, start); err != nil {
				return err
			}
		}
		s.run()
		return nil
	})
}

func isTooLongToSurvey(v reflect.Value) bool {
	return (isList(v) || v.Kind() == reflect.Map) && v.Len() > maxSurveyedLength
}

// scalarOf sums up v, which is what slot holds. ok is false if nothing about it can change but its parts.
func scalarOf(slot reflect.Value, v value) (_ Scalar, ok bool) {
	switch {
	case v.kind == numberKind && v.number.isFloat:
		return Scalar{Kind: FloatLeaf, Number: v.number.asFloat()}, v.number.isFinite()
	case v.kind == numberKind:
		return Scalar{Kind: IntegerLeaf, Number: v.number.asFloat()}, true
	case v.kind == stringKind:
		return Scalar{Kind: TextLeaf, Text: v.text}, true
	case v.kind != compositeKind:
		return Scalar{Kind: TextLeaf, Text: v.String()}, true
	case v.isCollection():
		return Scalar{Kind: LengthLeaf, Number: float64(v.composite.Len())}, v.composite.Kind() != reflect.Array
	case slot.Kind() == reflect.Pointer || slot.Kind() == reflect.Interface:
		return Scalar{Kind: TextLeaf, Text: v.composite.Type().String()}, true
	default:
		return Scalar{}, false
	}
}

// pathHasher hashes the paths of places with FNV-1a. It keeps the last parent's hash, as siblings come together.
type pathHasher struct {
	parent     *place
	parentHash uint64
}

const (
	pathHashBasis = 14695981039346656037
	pathHashPrime = 1099511628211
)

func (h *pathHasher) of(pl place) uint64 {
	if pl.parent != h.parent {
		h.parent = pl.parent
		h.parentHash = hashPathOf(pl.parent)
	}
	return hashSegment(h.parentHash, pl.segment)
}

func hashPathOf(pl *place) uint64 {
	if pl.start != nil {
		return hashSegment(pathHashBasis, pl.start.String())
	}
	return hashSegment(hashPathOf(pl.parent), pl.segment)
}

func hashSegment(hash uint64, segment string) uint64 {
	for i := range len(segment) {
		hash = (hash ^ uint64(segment[i])) * pathHashPrime
	}
	// The extra round keeps "a.bc" apart from "ab.c".
	return hash * pathHashPrime
}
