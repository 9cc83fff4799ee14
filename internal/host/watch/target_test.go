package watch

import (
	"fmt"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/rpc"
)

// wantUse checks, for each of some files, whether a change to it may be to the game. It first writes them.
func wantUse(t *testing.T, target *Target, want map[string]bool) {
	t.Helper()
	for file, isUsed := range want {
		if !exists(file) {
			write(t, file)
		}
		if got := target.MayUse(Change{Path: RealPath(file), At: time.Now()}); got != isUsed {
			t.Errorf("for %s got %t, want %t", file, got, isUsed)
		}
	}
}

func newTarget(listed build.Sources, used *rpc.Used) *Target {
	target := &Target{sources: newSources(listed), assets: newAssets(".")}
	target.assets.note(used)
	return target
}

func numbered(format string) []string {
	var names []string
	for i := range maxUsedNames {
		names = append(names, fmt.Sprintf(format, i))
	}
	return names
}

func TestWhichFilesMayBeSources(t *testing.T) {
	enterFolder(t, "art/hero.png")
	listed := build.Sources{
		Files:         []string{"go.mod", "game/main.go", "art/hero.png"},
		Packages:      []string{"game"},
		EmbedPatterns: []build.EmbedPattern{{Dir: ".", Pattern: "all:art"}, {Dir: "game", Pattern: "*.kage"}},
		Modules:       []string{"."},
	}
	wantUse(t, newTarget(listed, &rpc.Used{FilesWritten: []string{"art/save.json"}}), map[string]bool{
		"go.mod":            true,
		"art":               true,
		"game/new.go":       true,
		"game/blur.kage":    true,
		"art/deep/new.png":  true,
		"art/save.json":     false,
		"game/main_test.go": false,
		"game/.#main.go":    false,
		"game/main.go~":     false,
		"tools/main.go":     false,
		"blur.kage":         false,
	})
	listed.Incomplete = true
	wantUse(t, newTarget(listed, &rpc.Used{}), map[string]bool{"tools/main.go": true, "tools/notes.txt": false})
}

func TestAssetsAreWhatTheGameReadsAndDoesNotWrite(t *testing.T) {
	enterFolder(t, "hero.png", "levels/1.json", "levels/best.json")
	used := &rpc.Used{
		FilesRead:    []string{"./hero.png", "levels/1.json", "levels/best.json", "missing.txt", "after/chdir.txt"},
		FilesWritten: []string{RealPath("levels/best.json")},
	}
	wantUse(t, newTarget(build.Sources{}, used), map[string]bool{
		"hero.png":               true,
		"levels":                 true,
		"levels/1.json":          true,
		"levels/2.json":          true,
		"missing.txt":            true,
		"data/after/chdir.txt":   true,
		"levels/best.json":       false,
		"levels/.1.json":         false,
		"levels/notes.txt":       false,
		"levels/walk.pilot.json": false,
		"shot.png":               false,
	})
}

func TestAssetsAreGuessedBeyondWhatAGameCanTell(t *testing.T) {
	enterFolder(t)
	used := &rpc.Used{FilesRead: numbered("maps/%d.yaml"), FilesWritten: numbered("frames/%d.png")}
	wantUse(t, newTarget(build.Sources{}, used), map[string]bool{
		"enemies/bat.yaml":   true,
		"songs/title.ogg":    true,
		"frames/1000.png":    false,
		"testdata/title.png": false,
		"songs/#title.ogg":   false,
		"shot.png":           false,
		"docs/plan.txt":      false,
	})
	wantUse(t, newTarget(build.Sources{}, nil), map[string]bool{
		"songs/title.ogg":  true,
		"hero.png":         true,
		"screenshot_1.png": false,
		"save.json":        false,
	})
}

func TestWhatABrowserMayFetchIsGuessed(t *testing.T) {
	enterFolder(t, "web/index.html")
	target := newTarget(build.Sources{}, &rpc.Used{})
	target.site = newSite("game", "")
	wantUse(t, target, map[string]bool{
		"game/hero.png":             true,
		"game/level.json":           true,
		"game/levels/1.dat":         true,
		"game/log.txt":              false,
		"game/ebipilot.config.json": false,
		"game/walk.pilot.json":      false,
		"game/testdata/title.png":   false,
		"game/tools/main.go":        false,
		"game/report/index.html":    false,
		"web/index.html":            false,
	})
	for _, page := range []string{"web", "web/index.html"} {
		target.site = newSite("game", page)
		wantUse(t, target, map[string]bool{
			"game/hero.png":     true,
			"web/index.html":    true,
			"web/index.html~":   false,
			"web/style.css":     true,
			"web/art/title.png": true,
			"elsewhere.png":     false,
		})
	}
}

func TestAnyLaterFileMayBringADeadGameBack(t *testing.T) {
	enterFolder(t, "crash.txt")
	target := newTarget(build.Sources{}, &rpc.Used{FilesWritten: []string{"save.json"}})
	died := time.Now().Add(-time.Minute)
	target.SetDeath(died)
	wantUse(t, target, map[string]bool{"level.dat": true, "save.json": false, "README.md": false, "a_test.go": false})
	if target.MayUse(Change{Path: RealPath("crash.txt"), At: died}) {
		t.Error("what the game wrote as it died is taken for a save")
	}
}
