package project

import (
	"archive/zip"
	"bytes"
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
)

// newProxy returns a folder that serves as a GOPROXY, with the module a.io/lib at v1.0.0.
func newProxy(t *testing.T) string {
	t.Helper()
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	file, err := writer.Create("a.io/lib@v1.0.0/lib.go")
	check(t, err)
	_, err = file.Write([]byte("package lib\n"))
	check(t, err)
	check(t, writer.Close())
	return newFolder(t, map[string]string{
		"a.io/lib/@v/v1.0.0.info": `{"Version": "v1.0.0"}`,
		"a.io/lib/@v/v1.0.0.mod":  "module a.io/lib\n",
		"a.io/lib/@v/v1.0.0.zip":  archive.String(),
	})
}

func TestModuleInGoSumNeedsNoChecksumDatabase(t *testing.T) {
	dir := newFolder(t, map[string]string{
		"go.mod":  "module game\ngo 1.22\nrequire a.io/lib v1.0.0\n",
		"main.go": "package main\nimport _ \"a.io/lib\"\n",
	})
	proxy := "file:///" + strings.TrimPrefix(filepath.ToSlash(newProxy(t)), "/")
	fullCache := newModuleCache(t)
	p := inspect(t, dir, "")
	tidy := gocmd.Go{Dir: dir, Env: []string{"GOMODCACHE=" + fullCache, "GOPROXY=" + proxy, "GOSUMDB=off"}}
	_, err := tidy.Run(t.Context(), "mod", "tidy")
	check(t, err)

	// Any use of this checksum database fails, as it has no key.
	t.Setenv("GOSUMDB", "unusable")
	t.Setenv("GONOSUMDB", "none")
	for moduleCache, goproxy := range map[string]string{fullCache: "off", newModuleCache(t): proxy} {
		t.Setenv("GOMODCACHE", moduleCache)
		t.Setenv("GOPROXY", goproxy)
		got, err := p.sourceDir(t.Context(), "a.io/lib", p.dependency("a.io/lib"))
		if want := filepath.Join(moduleCache, "a.io", "lib@v1.0.0"); got != want {
			t.Errorf("with GOPROXY=%s: got %q and %v, want %q", goproxy, got, err, want)
		}
	}
}

// newModuleCache returns an empty folder for GOMODCACHE.
func newModuleCache(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	t.Cleanup(func() {
		// The go command makes the files read-only, so the test could not remove them.
		_, err := gocmd.Go{Env: []string{"GOMODCACHE=" + dir}}.Run(context.Background(), "clean", "-modcache")
		check(t, err)
	})
	return dir
}
