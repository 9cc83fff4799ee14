package state

import "reflect"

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
	start, first, err := p.origin(root)
	if err != nil {
		return reflect.Value{}, err
	}
	v, err := p.walk(start, first, visit)
	if err != nil {
		explainMissingMain(root, err)
		return reflect.Value{}, err
	}
	return v, nil
}

// explainMissingMain gives the real cause for a path into package main, if that is that
// the game's package variables could not be read.
func explainMissingMain(root any, err error) {
	game, ok := root.(*Game)
	if !ok || game.loadErr == nil {
		return
	}
	miss := asPathError(err)
	if miss != nil && miss.path.Segments[0] == "main" {
		miss.cause = game.loadErr.Error
	}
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
func (p Path) within(v reflect.Value) (reflect.Value, error) { return p.walk(v, 0, nil) }

// walk follows p's segments from v, starting with the one at index first. visit may be nil.
func (p Path) walk(v reflect.Value, first int, visit ancestorFunc) (reflect.Value, error) {
	passedInterface := false
	for i := first; i < len(p.Segments); i++ {
		parent, behindInterface := unwrapNotingInterface(v)
		if behindInterface {
			passedInterface = true
		}
		if visit != nil {
			visit(parent, i)
		}
		next, found := child(parent, p.Segments[i])
		if !found {
			miss := p.missAt(parent, i)
			if passedInterface {
				miss.transient = true
			}
			return reflect.Value{}, miss
		}
		v = next
	}
	return v, nil
}
