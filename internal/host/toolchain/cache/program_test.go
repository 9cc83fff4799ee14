package cache

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// buildProgram calls Program inside Use, as a build does.
func buildProgram(t *testing.T, build BuildFunc) string {
	t.Helper()
	done, err := Use(t.Context())
	check(t, err)
	defer done()
	path, err := Program(t.Context(), testKey, "game.exe", build)
	check(t, err)
	return path
}

// writing returns a BuildFunc that replaces its output with text.
func writing(text string) BuildFunc {
	return func(output, _ string) error {
		if err := os.RemoveAll(output); err != nil {
			return err
		}
		return os.WriteFile(output, []byte(text), 0o700)
	}
}

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func storedPrograms(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(os.Getenv(EnvDir), string(Game), "*", "*"))
	check(t, err)
	return paths
}

func TestAProgramOutlastsLaterBuilds(t *testing.T) {
	isolate(t)
	first := buildProgram(t, writing("first"))
	second := buildProgram(t, writing("second"))
	if readText(t, first) != "first" || readText(t, second) != "second" {
		t.Errorf("the two versions hold %q and %q", readText(t, first), readText(t, second))
	}
	if filepath.Base(second) != "game.exe" {
		t.Errorf("the program is called %s", second)
	}
	if again := buildProgram(t, writing("first")); again != first {
		t.Errorf("the first version is stored again as %s", again)
	}
}

func TestAnUpToDateProgramAddsNothing(t *testing.T) {
	isolate(t)
	buildProgram(t, writing("first"))
	latest := buildProgram(t, writing("second"))
	again := buildProgram(t, func(output, _ string) error {
		if offered := readText(t, output); offered != "second" {
			t.Errorf("the build starts from %q", offered)
		}
		return nil
	})
	if stored := storedPrograms(t); again != latest || len(stored) != 2 {
		t.Errorf("got %s, want %s; the cache has %v", again, latest, stored)
	}
}

func TestADamagedProgramIsBuiltAgain(t *testing.T) {
	isolate(t)
	path := buildProgram(t, writing("whole"))
	check(t, os.Truncate(path, 1))
	again := buildProgram(t, func(output, tempDir string) error {
		if _, err := os.Stat(output); err == nil {
			t.Error("the build starts from the damaged program")
		}
		return writing("whole")(output, tempDir)
	})
	if text := readText(t, again); text != "whole" {
		t.Errorf("the program holds %q", text)
	}
}

func TestAFailedBuildLeavesTheLastProgramAlone(t *testing.T) {
	isolate(t)
	path := buildProgram(t, writing("good"))
	failure := errors.New("it does not compile")
	_, err := Program(t.Context(), testKey, "game.exe", func(output, tempDir string) error {
		check(t, writing("half")(output, tempDir))
		return failure
	})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	if stored := storedPrograms(t); !slices.Equal(stored, []string{path}) || readText(t, path) != "good" {
		t.Errorf("the cache has %v, and the program holds %q", stored, readText(t, path))
	}
}

func TestOldVersionsAreRemovedUnlessOnRecord(t *testing.T) {
	isolate(t)
	var versions []string
	for i := range maxVersions + 3 {
		versions = append(versions, buildProgram(t, writing(fmt.Sprint("version ", i))))
		if i == 0 {
			check(t, rundir.Dir(os.Getenv(rundir.EnvDir)).Save(rundir.Record{PID: 1, Program: versions[0]}))
		}
	}
	want := slices.Concat(versions[:1], versions[3:])
	slices.Sort(want)
	if stored := storedPrograms(t); !slices.Equal(stored, want) {
		t.Errorf("the cache has %v, want %v", stored, want)
	}

	removed, err := Clean(t.Context())
	check(t, err)
	if stored := storedPrograms(t); removed.Kept != 1 || !slices.Equal(stored, versions[:1]) {
		t.Errorf("Clean reports %+v, and leaves %v", removed, stored)
	}
}

// Program relies on the go command to replace its output, and never to write into it.
func TestTheGoCommandLeavesEarlierVersionsAlone(t *testing.T) {
	if testing.Short() {
		t.Skip("it links programs")
	}
	isolate(t)
	source := filepath.Join(t.TempDir(), "main.go")
	goBuild := func(output, _ string) error {
		log, err := exec.CommandContext(t.Context(), "go", "build", "-o", output, source).CombinedOutput()
		if err != nil {
			return fmt.Errorf("%w: %s", err, log)
		}
		return nil
	}
	check(t, os.WriteFile(source, []byte(`package main; func main() { println("first") }`), 0o600))
	first := buildProgram(t, goBuild)
	before := readText(t, first)
	if again := buildProgram(t, goBuild); again != first {
		t.Errorf("a build with nothing to do gives %s, want %s", again, first)
	}
	check(t, os.WriteFile(source, []byte(`package main; func main() { println("second") }`), 0o600))
	second := buildProgram(t, goBuild)
	if readText(t, first) != before || readText(t, second) == before {
		t.Error("the second build has overwritten the first, or has changed nothing")
	}
}
