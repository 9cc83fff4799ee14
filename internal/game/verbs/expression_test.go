package verbs_test

import (
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

func TestSetShowsWhatAFilterMatchedBeforeTheChange(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok(`set {"path": "Items", "value": ["a", "b", "a"]}`)
		f.ok(`set {"path": "Items[it == 'b']", "value": "c"}`, `"value":"c"`)
		f.ok(`set {"path": "Items[* where it == 'a']", "value": "d"}`, `"value":["d","d"]`, `"matched":2`)
		f.ok(`set {"path": "Items[* where it == 'd']", "delete": true}`, `"value":["c"]`, `"matched":2`)
		f.fails(`set {"path": "X", "value": "Nope + 1"}`, rpc.KindRefused, "as an expression: cannot read Nope")
	})
}

func TestCoordinatesAreEvaluatedAsAnInputStarts(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok(`set {"path": "X", "value": 20}`)
		f.ok(`mouse {"x": "X + 0.5", "y": 3}`, `"x":20,"y":3`)
		f.ok(`mouse {"x": 1, "y": "-X"}`, "1,-20 is off the screen")
		f.ok(`drag {"from": "X, X", "to": "X * 2, 7"}`)
		f.ok(`get_mouse_position`, `"x":40,"y":7`)
		f.ok(`touch {"action": "press", "x": "X + 1", "y": 9}`)
		f.ok(`input_state`, `"x":21,"y":9`)

		f.ok(`set {"path": "Ticks", "value": 0}`)
		f.ok(`timeline {"events": [{"at": 5, "mouse": {"x": "Ticks", "y": 0}}]}`)
		f.ok(`get_mouse_position`, `"x":5,"y":0`)

		f.fails(`mouse {"x": "Nope"}`, rpc.KindNotFound, "cannot work out x: cannot read Nope")
		f.fails(`mouse {"x": "X +"}`, rpc.KindUsage, "x must be a whole number or an expression")
		f.fails(`mouse {"x": "4"}`, rpc.KindUsage, "x must be a whole number")
		f.fails(`drag {"from": "X", "to": "1,1"}`, rpc.KindUsage, "it must have 2 values, not 1")
		f.ok(`get_mouse_position`, `"x":5,"y":0`)
	})
}
