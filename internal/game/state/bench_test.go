package state

import (
	"strconv"
	"testing"
)

func worldWithEnemies(count int) *world {
	w := &world{}
	for i := range count {
		w.enemies = append(w.enemies, &enemy{hp: i % 100, kind: "bat"})
	}
	return w
}

// benchmarkBySize measures run against worlds with more and more enemies.
func benchmarkBySize(b *testing.B, run func(w *world) error) {
	for _, size := range []int{100, 1_000, 10_000, 100_000} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			w := worldWithEnemies(size)
			for b.Loop() {
				if err := run(w); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkReadOnePath(b *testing.B) {
	path := mustPath("enemies[50].hp")
	benchmarkBySize(b, func(w *world) error {
		_, _, err := path.Snapshot(w, Limits{})
		return err
	})
}

func BenchmarkFilter(b *testing.B) {
	path := mustPath("enemies")
	selection := Selection{Where: mustCondition("hp < 5"), Limits: Limits{Items: 5}}
	benchmarkBySize(b, func(w *world) error {
		_, err := path.Select(w, selection)
		return err
	})
}

func BenchmarkOverviewOfAMillion(b *testing.B) {
	const size = 1_000_000
	list := worldWithEnemies(size).enemies
	byID := map[int]*enemy{}
	alive := map[*enemy]bool{}
	for i, e := range list {
		byID[i] = e
		alive[e] = true
	}
	for name, entities := range map[string]any{"list": list, "by ID": byID, "by pointer": alive} {
		b.Run(name, func(b *testing.B) {
			root := struct{ entities any }{entities}
			for b.Loop() {
				if _, _, err := (Path{}).Snapshot(root, Limits{Depth: 3, Items: 20, Overview: true}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkWhole(b *testing.B) {
	benchmarkBySize(b, func(w *world) error {
		gameAround(w).Whole()
		return nil
	})
}

// largeStates returns states with the shapes that are slow in real games.
func largeStates() map[string]any {
	type vertex struct{ x, y, z, u, v float32 }
	type tile struct {
		solid  bool
		x, y   int
		image  string
		things []*enemy
		images map[spot]string
	}
	type sorted struct {
		triangle *vertex
		depth    float32
	}
	mesh := make([]vertex, 100_000)
	for i := range mesh {
		mesh[i] = vertex{x: float32(i), y: 1, z: 2, u: 0.5, v: 0.25}
	}
	level := make([]tile, 100_000)
	for i := range len(level) / 5 {
		level[i] = tile{solid: true, x: i % 256, y: i / 256, image: "wall.png", things: []*enemy{{}}}
		level[i].images = map[spot]string{{x: 1}: "a", {y: 1}: "b"}
	}
	buffer := make([]sorted, 3_000_000)
	buffer[0] = sorted{triangle: &mesh[0], depth: 1}
	byID := map[int]*enemy{}
	alive := map[*enemy]bool{}
	for i := range 10_000 {
		byID[i] = &enemy{hp: i}
		alive[byID[i]] = true
	}
	return map[string]any{
		"enemies":        worldWithEnemies(10_000),
		"mesh":           mesh,
		"level":          level,
		"unused buffer":  buffer,
		"bytes":          make([]byte, 8<<20),
		"map by ID":      byID,
		"map by pointer": alive,
	}
}

func benchmarkByShape(b *testing.B, run func(game *Game)) {
	for name, root := range largeStates() {
		b.Run(name, func(b *testing.B) {
			game := gameAround(root)
			game.Hash(Scope{})
			b.ReportAllocs()
			for b.Loop() {
				run(game)
			}
		})
	}
}

func BenchmarkHash(b *testing.B) { benchmarkByShape(b, func(game *Game) { game.Hash(Scope{}) }) }

func BenchmarkWholeByShape(b *testing.B) { benchmarkByShape(b, func(game *Game) { game.Whole() }) }
