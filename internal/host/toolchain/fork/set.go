// Package fork makes a controllable engine from a stock one and a patch set.
// All that it knows of engine versions comes from the patches folder.
package fork

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/ebipilot/ebipilot/internal/protocol"
	_ "github.com/ebipilot/ebipilot/patches" // Fills protocol.EmbeddedPatches.
)

// Files maps slash-separated paths to contents.
type Files map[string][]byte

// Set is the patches for one minor version of the engine.
type Set struct {
	Minor string // Such as "v2.10".
	// Versions lists the releases that the set is tested on, oldest first. The
	// hooks are written against the last.
	Versions []string
	// Hooks is a diff of the edits to the engine's own files.
	Hooks []byte
	// Added holds the new files, and Layer the folder that each came from.
	Added Files
	Layer map[string]string
}

// Base returns the release that the hooks are written against.
func (s *Set) Base() string { return s.Versions[len(s.Versions)-1] }

// OwnLayer returns the folder for added files that no other minor shares.
func (s *Set) OwnLayer() string { return s.Minor + "/_files" }

// Embedded returns the patches folder that this binary carries.
func Embedded() fs.FS { return protocol.EmbeddedPatches }

// Sets reads every set in a patches folder, oldest first.
func Sets(patches fs.FS) ([]*Set, error) {
	minors, err := minorsIn(patches)
	if err != nil {
		return nil, err
	}
	var sets []*Set
	for _, minor := range minors {
		s, err := load(patches, minor)
		if err != nil {
			return nil, err
		}
		sets = append(sets, s)
	}
	return sets, nil
}

// For returns the set for an engine version, or says which are supported.
func For(patches fs.FS, version string) (*Set, error) {
	minors, err := minorsIn(patches)
	if err != nil {
		return nil, err
	}
	if minor := semver.MajorMinor(version); slices.Contains(minors, minor) {
		return load(patches, minor)
	}
	return nil, fmt.Errorf("ebipilot has no patches for Ebitengine %s; %s", version, Supported(patches))
}

// Supported describes the engine versions that a patches folder covers.
func Supported(patches fs.FS) string {
	sets, _ := Sets(patches) // An unreadable folder supports nothing.
	var ranges, tested []string
	for _, s := range sets {
		ranges = append(ranges, s.Minor+".x")
		tested = append(tested, s.Versions...)
	}
	return fmt.Sprintf("it supports %s (tested on %s)", strings.Join(ranges, ", "), strings.Join(tested, ", "))
}

func minorsIn(patches fs.FS) ([]string, error) {
	minors, err := fs.Glob(patches, "v2.*")
	semver.Sort(minors)
	return minors, err
}

func load(patches fs.FS, minor string) (*Set, error) {
	s := &Set{Minor: minor, Added: Files{}, Layer: map[string]string{}}
	versions, err := fs.ReadFile(patches, minor+"/versions")
	if err != nil {
		return nil, err
	}
	if s.Versions = strings.Fields(string(versions)); len(s.Versions) == 0 {
		return nil, fmt.Errorf("patches/%s/versions is empty", minor)
	}
	if s.Hooks, err = fs.ReadFile(patches, minor+"/hooks.patch"); err != nil {
		return nil, err
	}

	// A common folder is named for the minors that share it: _all, _v2.8+v2.9.
	layers, err := fs.Glob(patches, "common/_*")
	if err != nil {
		return nil, err
	}
	layers = slices.DeleteFunc(layers, func(layer string) bool {
		users := strings.Split(strings.TrimPrefix(path.Base(layer), "_"), "+")
		return users[0] != "all" && !slices.Contains(users, minor)
	})
	for _, layer := range append(layers, s.OwnLayer()) {
		files, err := readTree(patches, layer, func(string) bool { return true })
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for name, data := range files {
			s.Added[name], s.Layer[name] = data, layer
		}
	}
	return s, nil
}

// readTree reads the files under root that keep accepts, by their paths from root.
func readTree(fsys fs.FS, root string, keep func(name string) bool) (Files, error) {
	sub, err := fs.Sub(fsys, root)
	if err != nil {
		return nil, err
	}
	files := Files{}
	return files, fs.WalkDir(sub, ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && keep(name) {
			files[name], err = fs.ReadFile(sub, name)
		}
		return err
	})
}
