package state

import (
	"reflect"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// Query returns the Go value at p, starting from root.
func (p Path) Query(root any) (any, error) {
	var result any
	err := guard(func() error {
		v, err := p.resolve(root)
		if err != nil {
			return err
		}
		if v.IsValid() {
			result = v.Interface()
		}
		return nil
	})
	return result, err
}

// ancestorFunc is shown each value on the way along a path, with the number of segments
// that lead to it.
type ancestorFunc func(v reflect.Value, segments int)

// resolve follows p from root, or from p's exporter. root may be a *Game.
func (p Path) resolve(root any) (reflect.Value, error) {
	return p.resolveVisiting(root, nil)
}

// resolveVisiting is resolve, and shows visit the values on the way unless it is nil.
func (p Path) resolveVisiting(root any, visit ancestorFunc) (reflect.Value, error) {
	e := evaluator{source: Source{Root: root}}
	return e.resolve(p, visit)
}

// resolve follows p from the root or its exporter. A path that leads nowhere may name a constant.
func (e *evaluator) resolve(p Path, visit ancestorFunc) (reflect.Value, error) {
	start, first, err := p.origin(e.source.Root)
	if err != nil {
		return reflect.Value{}, err
	}
	v, err := e.walk(p, start, first, visit)
	miss := asPathError(err)
	// A miss inside p's brackets has been through here already.
	if miss == nil || miss.inBrackets {
		return v, err
	}
	if miss.at == 0 || miss.noField {
		constant, err := p.constant(e.source.Root)
		if err != nil || constant.IsValid() {
			return constant, err
		}
	}
	gameOf(e.source.Root).explainFromPackages(miss)
	return reflect.Value{}, err
}

// origin returns the value at which p starts, and the index of the first segment that
// leads on from there. That is 1 if p starts with the name of a package, and otherwise 0.
func (p Path) origin(root any) (start reflect.Value, first int, err error) {
	if p.Exporter != "" {
		start, err = p.exporterRoot()
		return start, 0, err
	}
	game, ok := root.(*Game)
	if !ok {
		return reflect.ValueOf(root), 0, nil
	}
	if len(p.Segments) > 0 {
		if pkg, ok := game.packageNamed(p.Segments[0]); ok {
			return pkg, 1, nil
		}
	}
	return reflect.ValueOf(game.Value), 0, nil
}

// within follows p from v, which is not a root but, for example, an element of a list.
func (p Path) within(v reflect.Value) (reflect.Value, error) { return p.withinGame(nil, v) }

// withinGame is within for a path whose brackets may also name what the root has.
func (p Path) withinGame(root any, v reflect.Value) (reflect.Value, error) {
	return elementScope(root, v).walk(p, v, 0, nil)
}

// walk follows p's segments from v, starting with the one at index first. visit may be nil.
func (e *evaluator) walk(p Path, v reflect.Value, first int, visit ancestorFunc) (reflect.Value, error) {
	passedInterface := false
	for i := first; i < len(p.Segments); i++ {
		parent, behindInterface := unwrapNotingInterface(v)
		if behindInterface {
			passedInterface = true
		}
		if visit != nil {
			visit(parent, i)
		}
		next, err := e.step(p, parent, i)
		if miss := asPathError(err); miss != nil && passedInterface && !miss.inBrackets {
			miss.transient = true
		}
		if err != nil || p.hasSelector(i, expr.AllSelector) {
			return next, err
		}
		v = next
	}
	return v, nil
}

// step follows p's segment at index i from parent. For a [*] it follows all the rest of p too.
func (e *evaluator) step(p Path, parent reflect.Value, i int) (reflect.Value, error) {
	if table, ok := p.tableForOne(parent, i); ok {
		return table, nil
	}
	selector := p.selector(i)
	// A map may have a key that looks like a call.
	if selector == nil || selector.Kind == expr.CallSelector {
		if next, found := child(parent, p.Segments[i]); found {
			return next, nil
		}
	}
	switch {
	case selector == nil:
		return reflect.Value{}, p.missAt(parent, i)
	case selector.Kind == expr.CallSelector:
		return e.callAt(p, parent)
	case selector.Kind == expr.AllSelector:
		return e.gather(p, parent, i)
	}
	chosen, err := e.choose(p, parent, i)
	if err != nil {
		return reflect.Value{}, err
	}
	if !chosen[0].value.IsValid() {
		return reflect.Value{}, p.withSegment(i, chosen[0].segment).missAt(parent, i)
	}
	return chosen[0].value, nil
}
