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
func (p *Project) sourceDir(ctx context.Context, path string, d Dependency) (string, error) {
	if d.Dir != "" {
		return d.Dir, nil
	}
	from := module.Version{Path: path, Version: d.Version}
	if d.Replacement.Path != "" {
		from = d.Replacement
	}
	sums, err := p.checksums()
	if err != nil {
		return "", err
	}
	downloaded, err := gocmd.DownloadChecked(ctx, from.Path, from.Version, sums)
	return downloaded.Dir, err
}

// checksums returns the lines of every go.sum and go.work.sum that the go command reads for the project.
func (p *Project) checksums() ([]byte, error) {
	var paths []string
	for _, m := range p.modules {
		paths = append(paths, m.goSumPath())
	}
	if p.work != nil {
		paths = append(paths, p.workPath+".sum")
	}
	var all []byte
	for _, path := range paths {
		sums, err := readIfExists(path)
		if err != nil {
			return nil, err
		}
		all = append(all, sums...)
		all = append(all, '\n')
	}
	return all, nil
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
