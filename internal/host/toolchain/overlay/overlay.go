// Package overlay puts a game's randomness, map order, clock and files under control,
// by an overlay on the standard library of the toolchain that builds it.
//
// The overlay is made from the toolchain's own source: edits*.go put in calls, and the files in
// _added have what they call. Seeding, the game's clock and the sandbox are off unless the program
// is started with the variable handoff.EnvDeterminism. Even without it, the keys of the runtime's
// hash functions are the same in every run, writes to standard output and error are counted, each
// goroutine is a little larger, and time.Sleep goes through a function of the overlay's.
package overlay

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// Toolchain is a Go installation, in the words of "go env".
type Toolchain struct {
	GOROOT     string
	GOVERSION  string
	GOMODCACHE string
}

// Patch is how to build with a toolchain's standard library patched.
type Patch struct {
	// Go is the go command to use, in place of the one that was given.
	Go      gocmd.Go
	Overlay gocmd.Overlay
}

// UnfitError says why a toolchain's standard library cannot be patched.
type UnfitError struct {
	Version string
	Cause   string
}

func (e *UnfitError) Error() string {
	return fmt.Sprintf("ebipilot's changes do not fit the standard library of %s (%s)", e.Version, e.Cause)
}

// For returns the patch for the toolchain that g runs. The error is an
// *UnfitError if the game had better be built without it.
func For(ctx context.Context, g gocmd.Go, t Toolchain) (Patch, error) {
	key, err := t.cacheKey()
	if err != nil {
		return Patch{}, err
	}
	root := t.GOROOT
	if disk.IsWithin(t.GOROOT, t.GOMODCACHE) {
		// The go command refuses to overlay the module cache, where a downloaded
		// toolchain lives, but does not see through a link.
		root, err = t.alias(ctx, os.Symlink)
		if err != nil {
			return Patch{}, &UnfitError{Version: t.GOVERSION, Cause: "it is in the module cache: " + err.Error()}
		}
		g.Program = filepath.Join(root, "bin", "go")
		g.Env = append(slices.Clone(g.Env), "GOROOT="+root, "GOTOOLCHAIN=local")
	}
	src := filepath.Join(root, "src")
	dir, err := cache.Folder(ctx, cache.Std, t.shortVersion()+"-"+key, func(dir string) error {
		changes, err := Changes(os.DirFS(src))
		if err != nil {
			return &UnfitError{Version: t.GOVERSION, Cause: err.Error()}
		}
		return changes.Write(dir)
	})
	if err != nil {
		return Patch{}, err
	}
	overlay, err := overlayOf(src, dir)
	if err != nil {
		return Patch{}, err
	}
	return Patch{Go: g, Overlay: overlay}, nil
}

// overlayOf returns the overlay that shows each file under changedDir at the same place under src.
func overlayOf(src, changedDir string) (gocmd.Overlay, error) {
	overlay := gocmd.Overlay{}
	err := fs.WalkDir(os.DirFS(changedDir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		overlay[filepath.Join(src, name)] = filepath.Join(changedDir, name)
		return nil
	})
	return overlay, err
}

// shortVersion returns GOVERSION without the experiments that may follow it.
func (t Toolchain) shortVersion() string {
	version, _, _ := strings.Cut(t.GOVERSION, " ")
	return version
}

// cacheKey covers all that the patch is made from. So as not to read the toolchain's files, it
// goes by their sizes and times.
func (t Toolchain) cacheKey() (string, error) {
	inputs, err := addedFiles()
	if err != nil {
		return "", err
	}
	stamp := fmt.Appendln(nil, t.GOROOT, t.GOVERSION)
	patterns := map[string]bool{}
	for _, e := range slices.Concat(edits, slices.Concat(hashEdits...)) {
		stamp = fmt.Appendln(stamp, e.files, e.find, e.replace)
		patterns[e.files] = true
	}
	src := os.DirFS(filepath.Join(t.GOROOT, "src"))
	for _, pattern := range slices.Sorted(maps.Keys(patterns)) {
		for _, name := range sourceFiles(src, pattern) {
			info, err := fs.Stat(src, name)
			if err != nil {
				// Changes reports a file that cannot be read.
				continue
			}
			stamp = fmt.Appendln(stamp, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	inputs["stamp"] = stamp
	return inputs.Hash(), nil
}
