package expr

import (
	"slices"
	"strings"
)

// Selector is a segment of a path that is worked out each time that the path is followed.
type Selector struct {
	Kind SelectorKind
	// Node is the expression or the test. It is nil for [*].
	Node *Node
}

// SelectorKind says what a Selector picks.
type SelectorKind int

// The kinds of Selector.
const (
	// IndexSelector picks the element whose index or key Node gives, as in a[len(a)-1].
	IndexSelector SelectorKind = iota
	// FilterSelector picks the one element for which Node is true, as in a[name == "x"].
	FilterSelector
	// AllSelector picks each element for which Node is true, as in a[* where hp < 5] or a[*].
	AllSelector
	// CallSelector is a whole path that calls one of pathFunctions, as in type(scene).
	CallSelector
)

// pathFunctions lists the functions whose call may stand in place of a path.
var pathFunctions = []string{"len", "type"}

// testFunctions lists the functions whose call makes a filter, and not an index.
var testFunctions = []string{"all", "any", "contains", "event"}

// scanSelector reads what follows "[" if that is no plain number or string, up to and including the "]".
func scanSelector(text string) (selector *Selector, rest string, err error) {
	p := parser{rest: text}
	selector, err = p.selector()
	if err != nil {
		return nil, "", err
	}
	if err := p.refuseAssignment(); err != nil {
		return nil, "", err
	}
	if err := p.expect("]"); err != nil {
		return nil, "", err
	}
	return selector, p.rest, nil
}

func (p *parser) selector() (*Selector, error) {
	_, all := p.take("*")
	if all {
		if _, filtered := p.take("where "); !filtered {
			return &Selector{Kind: AllSelector}, nil
		}
	}
	n, err := p.expression()
	if err != nil {
		return nil, err
	}
	if err := checkStateOnly(n); err != nil {
		return nil, err
	}
	switch {
	case all:
		return &Selector{Kind: AllSelector, Node: n}, nil
	case isTest(n):
		return &Selector{Kind: FilterSelector, Node: n}, nil
	}
	return &Selector{Kind: IndexSelector, Node: n}, nil
}

// isTest reports whether a node's syntax shows that it is true or false.
func isTest(n *Node) bool {
	switch n.Kind {
	case UnaryNode:
		return n.Name == "!"
	case BinaryNode:
		return !isArithmetic(n.Name)
	case CallNode:
		return slices.Contains(testFunctions, n.Name)
	default:
		return false
	}
}

// parseCallPath reads a text that is one call of one of pathFunctions.
func parseCallPath(text string) (path Path, ok bool) {
	name, _, _ := strings.Cut(text, "(")
	if !slices.Contains(pathFunctions, name) {
		return Path{}, false
	}
	nodes, err := ParseExpressions(text, 1)
	if err != nil || nodes[0].Kind != CallNode {
		return Path{}, false
	}
	return Path{}.with(text, &Selector{Kind: CallSelector, Node: nodes[0]}), true
}

// SplitPaths cuts a list of paths at each comma that is not inside brackets.
func SplitPaths(list string) []string {
	var paths []string
	start := 0
	for i := 0; i < len(list); i++ {
		switch list[i] {
		case ',':
			paths = append(paths, list[start:i])
			start = i + 1
		case '[':
			// A bracket that is malformed is reported when its path is parsed.
			if _, _, rest, err := scanIndex(list[i+1:]); err == nil {
				i = len(list) - len(rest) - 1
			}
		}
	}
	return append(paths, list[start:])
}
