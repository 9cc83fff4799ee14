package project

import (
	"os"
	"testing"

	"golang.org/x/mod/modfile"
)

func TestPublishedGoLineIsGoMods(t *testing.T) {
	data, err := os.ReadFile("../../../../go.mod")
	check(t, err)
	file, err := modfile.Parse("go.mod", data, nil)
	check(t, err)
	if file.Go.Version != publishedGoLine {
		t.Errorf("go.mod says go %s", file.Go.Version)
	}
}

func TestGoLineHeldByAgent(t *testing.T) {
	const (
		engine   = "require github.com/hajimehoshi/ebiten/v2 v2.8.8\n"
		requires = "require github.com/ebipilot/ebipilot v0.4.0\n"
	)
	tests := []struct {
		name, lines string
		want        bool
	}{
		{"requires it", "go 1.26.0\n" + requires, true},
		{"replaced by a clone", "go 1.26.0\n" + requires + "replace github.com/ebipilot/ebipilot => ./clone\n", true},
		{"replaced by the agent", "go 1.26.0\n" + requires + "replace github.com/ebipilot/ebipilot => ./agent\n", false},
		{"does not require it", "go 1.26.0\n", false},
		{"higher by choice", "go 1.26.1\n" + requires, false},
		{"keeps its defaults", "go 1.26.0\ngodebug default=go1.21\n" + requires, false},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			dir := newFolder(t, map[string]string{
				"go.mod":                   "module game\n" + engine + test.lines,
				"clone/testkit/testkit.go": "",
			})
			if _, held := inspect(t, dir, "").GoLineHeldByAgent(); held != test.want {
				t.Errorf("got %v", held)
			}
		})
	}
}
