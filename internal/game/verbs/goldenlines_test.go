package verbs_test

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

type level = struct {
	Enemies []enemy
	Stock   map[string]float64
	Shape   any
	Name    string
	Tiles   []int
}

type enemy = struct{ HP, Frame int }

func TestAGoldenOfStateHasALineForEachValue(t *testing.T) {
	withFixture(t, func(f *fixture) {
		root := &level{
			Enemies: []enemy{{HP: 3, Frame: 7}, {HP: 5, Frame: 8}},
			Stock:   map[string]float64{"gold": 0.5, "fire ball": math.Inf(1), "arrow": 2},
			Shape:   image.Pt(1, 2),
			Name:    "two\nlines \x1b",
		}
		f.engine.Root = root
		f.start()
		dir := t.TempDir()
		golden := func(fields string) string {
			return fmt.Sprintf(`golden {"name": "a", "dir": %q, "results": %[1]q, %s}`, dir, fields)
		}
		const chosen = `"state": "Name, Enemies, Stock, Shape, Tiles, len(Enemies), Enemies[*].HP",
			"ignore": "Enemies[*].Frame"`
		f.ok(golden(chosen+`, "update": true`), `"updated":true`)
		written, err := os.ReadFile(filepath.Join(dir, "a.state.txt"))
		f.check(err)
		const want = `# ebipilot golden, version 1
Name = "two\nlines \u001b"
Enemies[0].HP = 3
Enemies[1].HP = 5
Stock.arrow = 2
Stock["fire ball"] = <+Inf>
Stock.gold = 0.5
type(Shape) = image.Point
Shape.X = 1
Shape.Y = 2
Tiles = []
len(Enemies) = 2
Enemies[0].HP = 3
Enemies[1].HP = 5
`
		if string(written) != want {
			t.Errorf("the golden is:\n%s", written)
		}

		root.Enemies[0].Frame++
		f.ok(golden(chosen))
		root.Stock["gold"] = 1
		f.fails(golden(chosen), rpc.KindExpectation, "\n- Stock.gold = 0.5\n+ Stock.gold = 1\n")

		// The verb state would show only the first 100 of these.
		root.Tiles = make([]int, 2000)
		f.ok(golden(`"state": "Tiles", "update": true`))
		root.Tiles[1999] = 1
		f.fails(golden(`"state": "Tiles"`), rpc.KindExpectation, "+ Tiles[1999] = 1")

		// What is ignored may be of any size, and ignoring changes none of the other lines.
		root.Shape = &level{Enemies: root.Enemies, Shape: map[image.Point]enemy{{X: 1}: {}}, Stock: root.Stock}
		f.ok(golden(`"state": "Shape", "update": true`))
		f.ok(golden(`"state": "Shape", "ignore": "Shape[*][*][*][*][*].absent"`))
		root.Shape = &level{Name: "small", Tiles: make([]int, 3<<20)}
		f.fails(golden(`"state": "Shape"`), rpc.KindRefused, "Shape is too large")
		f.fails(golden(`"state": "Shape", "ignore": "Shape.Tiles[0]"`), rpc.KindRefused, "Shape.Tiles is too large")
		f.ok(golden(`"state": "Shape", "ignore": "Shape.Tiles", "update": true`))

		f.fails(golden(`"state": "Absent"`), rpc.KindNotFound, "Absent")
		f.fails(golden(`"state": "Name", "ignore": "Name"`), rpc.KindRefused, "leaves nothing")
		f.fails(golden(`"state": "Name", "text": true`), rpc.KindUsage, "a step of its own")
		f.fails(golden(`"state": []`), rpc.KindUsage, "state needs paths")
		f.fails(golden(`"text": true, "max_pixels": 1`), rpc.KindUsage, "do not go with text or state")
	})
}
