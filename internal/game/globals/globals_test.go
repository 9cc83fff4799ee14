package globals

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

func TestProgramReadsItsOwnVariablesAfterItsFileIsReplaced(t *testing.T) {
	program := filepath.Join(t.TempDir(), "game.exe")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", program, "./testdata/game")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	var out strings.Builder
	game := exec.Command(program)
	game.Stdout = &out
	game.Stderr = &out
	input, err := game.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := game.Start(); err != nil {
		t.Fatal(err)
	}
	// The game reads its input only once it has been initialised, and this is more than a pipe holds.
	if _, err := input.Write(make([]byte, 4<<20)); err != nil {
		t.Fatal(err)
	}
	// Windows cannot replace a running program. TestARememberedProgramIsRefusedAfterItIsReplaced has what it does.
	if runtime.GOOS != "windows" {
		putFile(t, program, "another program")
	}
	_ = input.Close()
	if err := game.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, &out)
	}
	const want = `{"chain":{"id":1,"next":null},"funcs":[` +
		`{"$func":"main.counter.func1","count":1,"name":"Ann"},` +
		`{"$func":"main.(*bell).ring-fm","receiver":{"rings":1}},` +
		`{"$func":"main.sender.func1"},` +
		`{"$func":"main.constant[...].func1"}],"level":3,` +
		`"player":{"Name":"Ann","hp":1,"items":[4,5],"rest":1000000000,"pet":"cat"},` +
		`"scores":{"Ann":1}}`
	if got := strings.TrimSpace(out.String()); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestWhichPackagesAreTheGames(t *testing.T) {
	const example = protocol.EngineModule + "/examples/snake"
	game := gameRoot(&debug.BuildInfo{Path: "a.com/game/cmd/play", Main: debug.Module{Path: "a.com/game"}})
	snake := gameRoot(&debug.BuildInfo{Path: example, Main: debug.Module{Path: protocol.EngineModule}})
	cases := []struct {
		pkg, root string
		want      bool
	}{
		{pkg: "main", root: "", want: true},
		{pkg: "fmt", root: "", want: false},
		{pkg: "a.com/game", root: game, want: true},
		{pkg: "a.com/game/world", root: game, want: true},
		{pkg: "a.com/gamepad", root: game, want: false},
		{pkg: example + "/board", root: snake, want: true},
		{pkg: protocol.EngineModule + "/vector", root: snake, want: false},
	}
	for _, c := range cases {
		if got := isGamePackage(c.pkg, c.root); got != c.want {
			t.Errorf("%s under %q: got %t", c.pkg, c.root, got)
		}
	}
}

func TestOnlyDeclaredVariablesHaveNames(t *testing.T) {
	names := map[string]string{
		"main.level":                 "level",
		"a.com/game/world.Größe":     "Größe",
		"a.com/game%2ev2._private":   "_private",
		"main._":                     "",
		"main..stmp_0":               "",
		"main.init.0":                "",
		"main.update.cache":          "",
		"main.goCover_1a2b_M":        "",
		"main..dict.Pool[a.com/b.T]": "",
		"level":                      "",
	}
	for symbolName, want := range names {
		got, ok := declaredName(symbolName)
		if got != want || ok != (want != "") {
			t.Errorf("%s: got %q, %t", symbolName, got, ok)
		}
	}
}

func TestFixedAddress(t *testing.T) {
	cases := []struct {
		name     string
		location []byte
		want     uintptr
	}{
		{name: "32 bits", location: []byte{opAddr, 1, 2, 3, 4}, want: 0x04030201},
		{name: "64 bits", location: []byte{opAddr, 1, 2, 3, 4, 0, 0, 0, 0}, want: 0x04030201},
		{name: "too short", location: []byte{opAddr, 1, 2}},
		{name: "another operation", location: []byte{0x91, 1, 2, 3, 4}},
		{name: "no location"},
	}
	for _, c := range cases {
		got, ok := fixedAddress(c.location)
		if got != c.want || ok != (c.want != 0) {
			t.Errorf("%s: got %#x, %t", c.name, got, ok)
		}
	}
}
