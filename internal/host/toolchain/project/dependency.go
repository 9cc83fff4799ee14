package project

import (
	"context"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
)

// Dependency is where a module comes from. The zero value means that the project lacks the module.
// At most one of Dir and Replacement is set.
type Dependency struct {
	// Version is the version that the project requires.
	Version string
	// Dir is the folder that stands in for the module.
	Dir string
	// Replacement is the module version that stands in for the module.
	Replacement module.Version
}

// Required reports whether the project has the module at all.
func (d Dependency) Required() bool { return d.Version != "" || d.Dir != "" }

// replaced reports whether something stands in for the published module.
func (d Dependency) replaced() bool { return d.Dir != "" || d.Replacement.Path != "" }

// sourceDir returns the folder with the code of the module called path, and downloads that if need be.
func (d Dependency) sourceDir(ctx context.Context, path string) (string, error) {
	if d.Dir != "" {
		return d.Dir, nil
	}
	from := module.Version{Path: path, Version: d.Version}
	if d.Replacement.Path != "" {
		from = d.Replacement
	}
	downloaded, err := gocmd.Download(ctx, from.Path, from.Version)
	return downloaded.Dir, err
}

// dependency works out where the project gets the module called path.
func (p *Project) dependency(path string) Dependency {
	var d Dependency
	for _, m := range p.modules {
		for _, r := range m.file.Require {
			if r.Mod.Path == path && semver.Compare(r.Mod.Version, d.Version) > 0 {
				d.Version = r.Mod.Version
			}
		}
	}
	// Each source overrides the one before: go.mod, go.work, a main module.
	for _, m := range p.modules {
		d = d.withReplaces(path, m.dir, m.file.Replace)
	}
	if p.work != nil {
		d = d.withReplaces(path, filepath.Dir(p.workPath), p.work.Replace)
	}
	if m := p.mainModule(path); m != nil {
		d = Dependency{Version: d.Version, Dir: m.dir}
	}
	return d
}

// withReplaces applies the replace lines of a file in dir to the module called path.
// A line that names the version wins over one that does not.
func (d Dependency) withReplaces(path, dir string, replaces []*modfile.Replace) Dependency {
	for _, version := range []string{"", d.Version} {
		old := module.Version{Path: path, Version: version}
		for _, r := range replaces {
			if r.Old != old {
				continue
			}
			if r.New.Version == "" {
				d = Dependency{Version: d.Version, Dir: gocmd.AbsPath(dir, r.New.Path)}
			} else {
				d = Dependency{Version: d.Version, Replacement: r.New}
			}
		}
	}
	return d
}

// Redirect makes the module called Path come from the folder Dir.
type Redirect struct {
	Path string
	Dir  string
	// Require, if set, is the version to require if the module is not required yet.
	Require string
}

// Apply makes the edit in a go.mod.
func (r Redirect) Apply(file *modfile.File) error {
	required := slices.ContainsFunc(file.Require, func(line *modfile.Require) bool { return line.Mod.Path == r.Path })
	if r.Require != "" && !required {
		const indirect = true
		file.AddNewRequire(r.Path, r.Require, indirect)
		file.SortBlocks()
	}
	// With no version given, this also takes the place of the lines that name one.
	err := file.AddReplace(r.Path, "", r.Dir, "")
	file.Cleanup()
	return err
}
