package state

import "github.com/ebipilot/ebipilot/internal/protocol/expr"

// ErrPathNotFound matches, through errors.Is, the error for a path that leads nowhere.
var ErrPathNotFound = expr.ErrPathNotFound

// Path names a value inside a game. The zero Path is the root. It is an expr.Path with
// the methods that read and write that value.
type Path expr.Path

// ParsePath reads a path, as expr.ParsePath does.
func ParsePath(text string) (Path, error) {
	path, err := expr.ParsePath(text)
	return Path(path), err
}

// String returns p in a form that ParsePath and conditions accept.
func (p Path) String() string { return expr.Path(p).String() }

// In returns p as a path into the named exporter. For the empty name it returns p.
func (p Path) In(exporter string) Path { return Path(expr.Path(p).In(exporter)) }

// Parent returns p without its last segment. The root is its own parent.
func (p Path) Parent() Path { return p.prefix(max(0, len(p.Segments)-1)) }

func (p Path) prefix(n int) Path { return Path(expr.Path(p).Prefix(n)) }

func (p Path) child(segment string) Path { return Path(expr.Path(p).Child(segment)) }

func (p Path) selector(i int) *expr.Selector { return expr.Path(p).Selector(i) }

func (p Path) withSegment(i int, segment string) Path {
	return Path(expr.Path(p).WithSegment(i, segment))
}

// PicksMany reports whether p has a [*], and so names any number of values.
func (p Path) PicksMany() bool { return p.picksManyFrom(0) }

// picksManyFrom is PicksMany for the segments from index first on.
func (p Path) picksManyFrom(first int) bool {
	for i := first; i < len(p.Selectors); i++ {
		if p.hasSelector(i, expr.AllSelector) {
			return true
		}
	}
	return false
}

func (p Path) hasSelector(i int, kind expr.SelectorKind) bool {
	selector := p.selector(i)
	return selector != nil && selector.Kind == kind
}
