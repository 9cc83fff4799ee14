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
	_ "github.com/ebipilot/ebipilot/patches" // Importing it fills protocol.EmbeddedPatches.
)

// Set is the patches for one minor version of the engine.
type Set struct {
	// Minor is the minor version, such as "v2.10".
	Minor string
	// Versions lists the releases that the set is tested on, oldest first. The
	// hooks are written against the last.
	Versions []string
	// Hooks is a diff of the edits to the engine's own files, apart from the Ask hooks.
	Hooks []byte
	// Added holds the new files. The table of Ask hooks is one of them, so Hooks and
	// Added together decide what the set does to an engine.
	Added Files
	// Layer gives, for each added file, the folder under patches that it came from.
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
		set, err := load(patches, minor)
		if err != nil {
			return nil, err
		}
		sets = append(sets, set)
	}
	return sets, nil
}

// For returns the set for an engine version, or an *UnsupportedError.
func For(patches fs.FS, version string) (*Set, error) {
	minors, err := minorsIn(patches)
	if err != nil {
		return nil, err
	}
	minor := semver.MajorMinor(version)
	if !slices.Contains(minors, minor) {
		return nil, unsupported(patches, version)
	}
	return load(patches, minor)
}

// Supported describes the engine versions that a patches folder covers.
func Supported(patches fs.FS) string {
	sets, _ := Sets(patches) // An unreadable folder supports nothing.
	var ranges, tested []string
	for _, set := range sets {
		ranges = append(ranges, set.Minor+".x")
		tested = append(tested, set.Versions...)
	}
	return fmt.Sprintf("it supports %s (tested on %s)", strings.Join(ranges, ", "), strings.Join(tested, ", "))
}

func minorsIn(patches fs.FS) ([]string, error) {
	minors, err := fs.Glob(patches, "v2.*")
	if err != nil {
		return nil, err
	}
	semver.Sort(minors)
	return minors, nil
}

func load(patches fs.FS, minor string) (*Set, error) {
	versionList, err := fs.ReadFile(patches, minor+"/versions")
	if err != nil {
		return nil, err
	}
	versions := strings.Fields(string(versionList))
	if len(versions) == 0 {
		return nil, fmt.Errorf("patches/%s/versions is empty", minor)
	}
	hooks, err := fs.ReadFile(patches, minor+"/hooks.patch")
	if err != nil {
		return nil, err
	}
	set := &Set{
		Minor:    minor,
		Versions: versions,
		Hooks:    hooks,
		Added:    Files{},
		Layer:    map[string]string{},
	}

	layers, err := commonLayers(patches, minor)
	if err != nil {
		return nil, err
	}
	// The minor's own layer comes last, so that its files take the place of shared ones.
	layers = append(layers, set.OwnLayer())
	for _, layer := range layers {
		files, err := readTree(patches, layer)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		for name, data := range files {
			set.Added[name] = data
			set.Layer[name] = layer
		}
	}
	return set, nil
}

// commonLayers returns the folders under common that a minor uses. Each is named
// for the minors that share it, as in _all and _v2.8+v2.9.
func commonLayers(patches fs.FS, minor string) ([]string, error) {
	all, err := fs.Glob(patches, "common/_*")
	if err != nil {
		return nil, err
	}
	var layers []string
	for _, layer := range all {
		users := strings.TrimPrefix(path.Base(layer), "_")
		if users == "all" || slices.Contains(strings.Split(users, "+"), minor) {
			layers = append(layers, layer)
		}
	}
	return layers, nil
}
