package state

import (
	"slices"
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	found := map[string]string{
		"HP":   "scene.hp enemies[0].hp enemies[1].hp byTile[0].key.hp byTile[1].key.hp",
		"orc":  "enemies[1].kind",
		"8.0":  "enemies[1].hp",
		"ball": `byName["fire ball"]`,
		"zzz":  "",
	}
	for text, want := range found {
		matches, cut, err := Path{}.Find(newWorld(), text, 10)
		var paths []string
		for _, m := range matches {
			paths = append(paths, m.Path)
		}
		got := strings.Join(paths, " ")
		if got != want || cut || err != nil {
			t.Errorf("%s: got %s (cut: %t), %v", text, got, cut, err)
		}
	}
}

func TestFindStopsAtItsLimit(t *testing.T) {
	matches, cut, err := Path{}.Find(newWorld(), "hp", 2)
	if len(matches) != 2 || !cut || err != nil {
		t.Errorf("with a limit of 2 it gave %d (cut: %t), %v", len(matches), cut, err)
	}
}

func TestEachOpaqueGivesThePathAndThePointer(t *testing.T) {
	w := newWorld()
	var paths []string
	EachOpaque(w, func(path Path, pointer any) {
		paths = append(paths, path.String())
		if pointer != &w.mu {
			t.Errorf("%s came with %p, want %p", path, pointer, &w.mu)
		}
	})
	if !slices.Equal(paths, []string{"mu"}) {
		t.Errorf("the paths are %v", paths)
	}
}
