package build

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/rpc"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// checkError fails the test unless err is an *rpc.Error of a kind, whose message contains part.
func checkError(t *testing.T, err error, kind rpc.Kind, part string) {
	t.Helper()
	var failure *rpc.Error
	if !errors.As(err, &failure) || failure.Kind != kind || !strings.Contains(failure.Message, part) {
		t.Errorf("got %v, want an error of kind %v with %q", err, kind, part)
	}
}

// sampleModule returns a module with the package cmd/game, the script play.sh and the file notes.txt.
func sampleModule(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	files := fork.Files{
		"go.mod":           []byte("module example.com/game\n"),
		"cmd/game/main.go": []byte("package main\n"),
		"notes.txt":        []byte("notes\n"),
	}
	check(t, files.Write(dir))
	check(t, os.WriteFile(filepath.Join(dir, "play.sh"), []byte("#!/bin/sh\n"), 0o700))
	return dir
}

func TestAScriptIsAWrapper(t *testing.T) {
	dir := sampleModule(t)
	program, err := Resolve(t.Context(), "./play.sh", Options{Dir: dir})
	check(t, err)
	script := filepath.Join(dir, "play.sh")
	if !program.Wrapper || program.Built || program.Executable != script || program.Source.Target != script {
		t.Errorf("got %+v", program)
	}
}

func TestResolveRefusesOptionsThatCannotApply(t *testing.T) {
	dir := sampleModule(t)
	t.Setenv(cache.EnvDir, t.TempDir())
	_, err := Resolve(t.Context(), "./play.sh", Options{Dir: dir, Race: true})
	checkError(t, err, rpc.KindUsage, "is already built")
	_, err = Resolve(t.Context(), "./cmd/game", Options{Dir: dir, Tags: []string{"release"}})
	checkError(t, err, rpc.KindUsage, "leaves the agent out")
}

func TestOnceResolvesATargetOnceUnderAnyName(t *testing.T) {
	dir := sampleModule(t)
	calls := 0
	once := Once{Built: func(Program) { calls++ }}
	for _, name := range []string{"./play.sh", filepath.Join(dir, "play.sh")} {
		program, err := once.Resolve(t.Context(), name, Options{Dir: dir})
		check(t, err)
		if program.Target != name {
			t.Errorf("%s is called %s", name, program.Target)
		}
	}
	if calls != 1 {
		t.Errorf("it was resolved %d times", calls)
	}
}

func TestSaveAsLeavesOtherFilesAlone(t *testing.T) {
	dir := sampleModule(t)
	program := Program{Executable: filepath.Join(dir, "play.sh")}
	checkError(t, program.SaveAs(filepath.Join(dir, "notes.txt")), rpc.KindIO, "is not a Go program")
	check(t, program.SaveAs(filepath.Join(dir, "copy")))
}

func TestAGameExecutableIsStamped(t *testing.T) {
	if testing.Short() {
		t.Skip("it links programs")
	}
	// To Resolve, a game is a program of the engine's module that names the agent's variable.
	dir := t.TempDir()
	goBuild := func(text string) {
		t.Helper()
		files := fork.Files{
			"go.mod":  []byte("module " + protocol.EngineModule + "\n"),
			"main.go": []byte(`package main; func main() { println("` + text + `") }`),
		}
		check(t, files.Write(dir))
		_, err := gocmd.Go{Dir: dir, Env: []string{"GOWORK=off"}}.Run(t.Context(), "build", "-o", "game.exe")
		check(t, err)
	}
	goBuild(handoff.Env)
	program, err := Resolve(t.Context(), "./game.exe", Options{Dir: dir})
	check(t, err)

	goBuild(handoff.Env)
	check(t, program.CheckUnchanged())
	goBuild(handoff.Env + " and more")
	checkError(t, program.CheckUnchanged(), rpc.KindRefused, "has been replaced")

	goBuild("no agent")
	_, err = Resolve(t.Context(), "./game.exe", Options{Dir: dir})
	checkError(t, err, rpc.KindUsage, "built with the stock engine")
}
