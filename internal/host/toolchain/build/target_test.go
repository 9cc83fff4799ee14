package build

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestClassify(t *testing.T) {
	root := sampleModule(t)
	game := filepath.Join(root, "cmd", "game")
	script := filepath.Join(root, "play.sh")
	t.Chdir(root)
	t.Setenv("PATH", root)
	tests := []struct {
		name, base string
		want       target
	}{
		{name: "./cmd/game", want: target{name: "./cmd/game", dir: game, pkg: "."}},
		{name: game, base: "cmd", want: target{name: game, dir: game, pkg: "."}},
		{name: ".", base: "cmd/game", want: target{name: filepath.Join("cmd", "game"), dir: game, pkg: "."}},
		{name: "cmd/game/main.go", want: target{name: "cmd/game/main.go", dir: game, pkg: "./main.go"}},
		{name: "./play.sh", want: target{name: "./play.sh", dir: root, executable: script}},
		{name: "play.sh", base: game, want: target{name: "play.sh", dir: game, executable: script}},
		{name: "a.io/b", want: target{name: "a.io/b", dir: root, pkg: "a.io/b"}},
		{name: "a.io/b@v1.2.3", want: target{name: "a.io/b@v1.2.3", dir: root, pkg: "a.io/b", version: "v1.2.3"}},
	}
	for _, test := range tests {
		got, err := classify(test.name, test.base)
		if err != nil || got != test.want {
			t.Errorf("%q from %q: got %+v, %v; want %+v", test.name, test.base, got, err, test.want)
		}
	}
}

func TestClassifyRefuses(t *testing.T) {
	root := sampleModule(t)
	refusals := map[string]string{
		"":          "is not a target",
		"-race":     "is not a target",
		"./missing": "does not exist",
	}
	// Windows has no permission that tells a program from another file.
	if runtime.GOOS != "windows" {
		refusals["notes.txt"] = "is not executable"
	}
	for name, want := range refusals {
		_, err := classify(name, root)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
	}
}

func TestTheGoCommandRunsInTheCurrentFolderOnlyInsideTheModule(t *testing.T) {
	root := sampleModule(t)
	game := target{dir: filepath.Join(root, "cmd", "game"), pkg: "."}

	t.Chdir(root)
	if dir, pkg := game.invocation(root); dir != root || pkg != game.dir {
		t.Errorf("inside the module it builds %s in %s", pkg, dir)
	}
	t.Chdir(t.TempDir())
	if dir, pkg := game.invocation(root); dir != game.dir || pkg != "." {
		t.Errorf("outside the module it builds %s in %s", pkg, dir)
	}
}
