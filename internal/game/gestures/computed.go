package gestures

import (
	"errors"

	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/rpc"
)

// computed is an expression among an input's parameters, with the coordinates that it gives.
type computed struct {
	field       string
	expression  string
	coordinates []*int
}

// computedIn lists the coordinates of an input that are given as expressions.
func computedIn(params rpc.Gesture) []computed {
	var all []computed
	addNumber := func(field, expression string, n *int) {
		if expression != "" {
			all = append(all, computed{field: field, expression: expression, coordinates: []*int{n}})
		}
	}
	addPoint := func(field, expression string, at *rpc.Point) {
		if expression != "" {
			all = append(all, computed{field: field, expression: expression, coordinates: []*int{&at.X, &at.Y}})
		}
	}
	switch p := params.(type) {
	case rpc.Mouse:
		addNumber("x", p.XExpr, p.X)
		addNumber("y", p.YExpr, p.Y)
	case rpc.Touch:
		addPoint("the position", p.FromExpr, p.From)
		addPoint("to", p.ToExpr, p.To)
	case rpc.Drag:
		addPoint("from", p.FromExpr, p.From)
		addPoint("to", p.ToExpr, p.To)
	}
	return all
}

// computeAtStart makes g evaluate the expressions in its parameters as it begins, and write the results
// through their pointers. g must not read those before then.
func computeAtStart(player *Player, g *Gesture, params rpc.Gesture) *Gesture {
	all := computedIn(params)
	if len(all) == 0 {
		return g
	}
	begin := g.Begin
	g.Begin = func() error {
		for _, c := range all {
			if err := c.evaluate(player.Root); err != nil {
				return err
			}
		}
		return begin()
	}
	return g
}

func (c computed) evaluate(root any) error {
	results, err := state.Coordinates(root, c.expression, len(c.coordinates))
	if err != nil {
		kind := rpc.KindRefused
		if errors.Is(err, state.ErrPathNotFound) {
			kind = rpc.KindNotFound
		}
		return rpc.Errorf(kind, "cannot work out %s: %v", c.field, err)
	}
	for i, result := range results {
		*c.coordinates[i] = result
	}
	return nil
}
