package overlay

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func toolchainOf(t *testing.T, g gocmd.Go) Toolchain {
	t.Helper()
	out, err := g.Run(t.Context(), "env", "-json")
	check(t, err)
	var toolchain Toolchain
	check(t, json.Unmarshal(out, &toolchain))
	return toolchain
}

func TestEditsKeepEveryLineInPlace(t *testing.T) {
	root := toolchainOf(t, gocmd.Go{}).GOROOT
	src := os.DirFS(filepath.Join(root, "src"))
	changes, err := Changes(src)
	check(t, err)
	added, err := addedFiles()
	check(t, err)
	edited := 0
	for name, text := range changes {
		if added[name] != nil {
			continue
		}
		stock, err := fs.ReadFile(src, name)
		check(t, err)
		edited++
		if bytes.Count(stock, []byte("\n")) != bytes.Count(text, []byte("\n")) {
			t.Errorf("%s has another number of lines", name)
		}
	}
	if edited < 10 {
		t.Errorf("only %d files are edited", edited)
	}
}

func TestAnotherLibraryDoesNotFit(t *testing.T) {
	_, err := Changes(fstest.MapFS{"runtime/runtime2.go": {Data: []byte("package runtime\n")}})
	if err == nil || !strings.Contains(err.Error(), "runtime/runtime2.go") {
		t.Errorf("got %v", err)
	}
}

func TestBlamesOnlyErrorsInChangedPackages(t *testing.T) {
	tests := map[string]bool{
		"# runtime\npilot_owner.go:3: undefined: findfunc": true,
		"# example.com/time\nmain.go:3: undefined: x":      false,
	}
	for output, want := range tests {
		if Blames(output) != want {
			t.Errorf("Blames(%q) is not %t", output, want)
		}
	}
}

func TestRuntimeIsToldTheAgentsPackages(t *testing.T) {
	files, err := addedFiles()
	check(t, err)
	// A module that release 0.3.0 patched has its agent here, and is built with this overlay too.
	olderAgent := protocol.Module + "/internal/ingame"
	for _, importPath := range append(slices.Clone(protocol.AgentPackages), olderAgent) {
		if !strings.Contains(string(files[pathsFile]), strconv.Quote(importPath)) {
			t.Errorf("%s lacks %s", pathsFile, importPath)
		}
	}
	for name, text := range files {
		if name != pathsFile && bytes.Contains(text, []byte(protocol.Module)) {
			t.Errorf("%s names a package of ebipilot's itself", name)
		}
	}
}
