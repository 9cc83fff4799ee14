// Package overlay puts a game's randomness, map order and clock under control,
// by an overlay on the standard library of the toolchain that builds it.
//
// The overlay is made from the toolchain's own source: edits.go puts in calls,
// and the files in _added have what they call. All of it is dormant unless the
// program is started with the variable that package seeded makes.
package overlay

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
)

//go:embed all:_added
var added embed.FS

// Toolchain is a Go installation, in the words of "go env".
type Toolchain struct{ GOROOT, GOVERSION, GOMODCACHE string }

// Patch is how to build with a toolchain's standard library patched.
type Patch struct {
	// Go is the go command to use, in place of the one that was given.
	Go      gocmd.Go
	Overlay gocmd.Overlay
}

// UnfitError says why a toolchain's standard library cannot be patched.
type UnfitError struct{ Version, Cause string }

func (e *UnfitError) Error() string {
	return fmt.Sprintf("ebipilot's changes do not fit the standard library of %s (%s)", e.Version, e.Cause)
}

// Changes returns the files that differ from those in src, a GOROOT's folder of that name.
func Changes(src fs.FS) (fork.Files, error) {
	changes, err := addedFiles()
	if err != nil {
		return nil, err
	}
	for _, e := range edits {
		if err := e.apply(sources(src, e.files), func(name string) ([]byte, error) { return fs.ReadFile(src, name) }, changes); err != nil {
			return nil, err
		}
	}
	return changes, nil
}

func addedFiles() (fork.Files, error) {
	dir, err := fs.Sub(added, "_added")
	if err != nil {
		return nil, err
	}
	return fork.Read(dir)
}

func sources(src fs.FS, pattern string) []string {
	names, _ := fs.Glob(src, pattern) // The patterns are well formed.
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
}

// For returns the patch for the toolchain that g runs. The error is an
// *UnfitError if the game had better be built without it.
func For(ctx context.Context, g gocmd.Go, t Toolchain) (Patch, error) {
	key, err := t.key()
	if err != nil {
		return Patch{}, err
	}
	root := t.GOROOT
	if rel, err := filepath.Rel(t.GOMODCACHE, root); err == nil && filepath.IsLocal(rel) {
		// The go command refuses to overlay the module cache, where a downloaded
		// toolchain lives, but does not see through a link.
		links, err := cache.Folder(ctx, cache.GoRoot, fork.Files{root: nil}.Hash(), func(dir string) error {
			return os.Symlink(t.GOROOT, filepath.Join(dir, "go"))
		})
		if err != nil {
			return Patch{}, &UnfitError{t.GOVERSION, "it is in the module cache: " + err.Error()}
		}
		root = filepath.Join(links, "go")
		g.Program = filepath.Join(root, "bin", "go")
		g.Env = append(slices.Clone(g.Env), "GOROOT="+root, "GOTOOLCHAIN=local")
	}
	dir, err := cache.Folder(ctx, cache.Std, t.shortVersion()+"-"+key, func(dir string) error {
		changes, err := Changes(os.DirFS(filepath.Join(root, "src")))
		if err != nil {
			return &UnfitError{t.GOVERSION, err.Error()}
		}
		return changes.Write(dir)
	})
	if err != nil {
		return Patch{}, err
	}
	p := Patch{Go: g, Overlay: gocmd.Overlay{}}
	return p, fs.WalkDir(os.DirFS(dir), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			p.Overlay[filepath.Join(root, "src", name)] = filepath.Join(dir, name)
		}
		return err
	})
}

func (t Toolchain) shortVersion() string {
	version, _, _ := strings.Cut(t.GOVERSION, " ")
	return version
}

// key covers all that the patch is made from, without reading the toolchain.
func (t Toolchain) key() (string, error) {
	inputs, err := addedFiles()
	if err != nil {
		return "", err
	}
	src, patterns := os.DirFS(filepath.Join(t.GOROOT, "src")), map[string]bool{}
	stamp := fmt.Appendln(nil, t.GOROOT, t.GOVERSION)
	for _, e := range edits {
		stamp, patterns[e.files] = fmt.Appendln(stamp, e.files, e.find, e.replace), true
	}
	for _, pattern := range slices.Sorted(maps.Keys(patterns)) {
		for _, name := range sources(src, pattern) {
			if info, err := fs.Stat(src, name); err == nil {
				stamp = fmt.Appendln(stamp, name, info.Size(), info.ModTime().UnixNano())
			}
		}
	}
	inputs["stamp"] = stamp
	return inputs.Hash(), nil
}

// Blames reports whether a failed build's output is about the patch, as it is
// when the edits found their places in a library that has changed around them.
func Blames(output string) bool {
	if strings.Contains(output, "runtime.pilot") || strings.Contains(output, "time.pilot") {
		return true // The linker's words.
	}
	for line := range strings.Lines(output) {
		pkg, ok := strings.CutPrefix(strings.TrimSpace(line), "# ")
		if ok && (pkg == "crypto/rand" || slices.ContainsFunc(edits, func(e edit) bool { return filepath.ToSlash(filepath.Dir(e.files)) == pkg })) {
			return true
		}
	}
	return false
}
