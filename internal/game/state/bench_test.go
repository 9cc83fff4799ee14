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
		game := &Game{Value: w, Variables: func() (map[string][]Variable, error) { return nil, nil }}
		game.Whole()
		return nil
	})
}
