package build

import (
	"bytes"
	"context"
	"encoding/json"
	"path/filepath"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
)

// Sources is what a build reads that a person can edit. Every path is absolute.
type Sources struct {
	// Files need not all exist.
	Files []string
	// Packages has the folder of each package, where a new file may join the build.
	Packages []string
	// EmbedPatterns are those of the packages' go:embed lines.
	EmbedPatterns []EmbedPattern
	// Modules has the root of each module that is a folder of the user's.
	Modules []string
	// Incomplete is set if the go command could not tell all that the build needs, as when a package is missing.
	Incomplete bool
}

// EmbedPattern is a pattern of a go:embed line in the package at Dir.
type EmbedPattern struct{ Dir, Pattern string }

// sourceFields are those of sourcePackage.
const sourceFields = "Dir,Module,Incomplete,EmbedPatterns,EmbedFiles,InvalidGoFiles," +
	"GoFiles,CgoFiles,CFiles,CXXFiles,MFiles,HFiles,SFiles,SysoFiles"

// sourcePackage is a package as "go list" describes it.
type sourcePackage struct {
	Dir        string
	Module     *sourceModule
	Incomplete bool

	EmbedPatterns, EmbedFiles, InvalidGoFiles                              []string
	GoFiles, CgoFiles, CFiles, CXXFiles, MFiles, HFiles, SFiles, SysoFiles []string
}

type sourceModule struct {
	Dir     string
	Version string
	Replace *sourceModule
}

// SourceOf returns the Source that [Resolve] would give a target, without building it. Every error is an *rpc.Error.
func SourceOf(name string, opts Options) (Source, error) {
	t, err := classify(name, opts.Dir)
	if err != nil {
		return Source{}, rpc.AsError(err, rpc.KindUsage)
	}
	if opts.Engine != "" {
		if opts.Engine, err = fork.ParseVersion(opts.Engine); err != nil {
			return Source{}, rpc.AsError(err, rpc.KindUsage)
		}
	}
	return sourceOf(t, opts), nil
}

// List finds what a build would read now. It also answers for code that does not build.
func (s Source) List(ctx context.Context) Sources {
	t, err := classify(s.Target, s.Dir)
	switch {
	case err != nil:
		// The target has been removed, and may be about to be written again.
		return Sources{Files: []string{s.Target}, Modules: []string{moduleRoot(s.Dir)}, Incomplete: true}
	case t.executable != "":
		return Sources{Files: []string{t.executable}}
	case t.version != "":
		return Sources{}
	}
	var sources Sources
	root := moduleRoot(t.dir)
	sources.addModule(root)
	sources.Files = append(sources.Files, filepath.Join(t.dir, "default.pgo"))
	if err := sources.addPackages(ctx, t, s.Options()); err != nil {
		// The build will say what is wrong.
		sources.Incomplete = true
		// The go command finds a go.work even if it cannot parse it.
		out, _ := gocmd.Go{Dir: root}.Run(ctx, "env", "GOWORK")
		sources.addWorkspace(string(bytes.TrimSpace(out)))
	}
	return sources
}

func (s *Sources) addModule(root string) {
	if slices.Contains(s.Modules, root) {
		return
	}
	s.Modules = append(s.Modules, root)
	s.addFiles(root, "go.mod", "go.sum", "go.work", "vendor/modules.txt")
}

// addWorkspace takes the value of GOWORK, which may name no file.
func (s *Sources) addWorkspace(path string) {
	if filepath.IsAbs(path) {
		s.Files = append(s.Files, path, path+".sum")
	}
}

func (s *Sources) addFiles(dir string, names ...string) {
	for _, name := range names {
		s.Files = append(s.Files, filepath.Join(dir, name))
	}
}

// addPackages asks the go command with the build's own flags, so that it sees the same modules and changes no go.mod.
func (s *Sources) addPackages(ctx context.Context, t target, opts Options) error {
	opts.Say = func(string) {}
	done, err := cache.Use(ctx)
	if err != nil {
		return err
	}
	defer done()
	cacheRoot, err := cache.Root()
	if err != nil {
		return err
	}
	b, err := newBuilder(ctx, t, opts)
	if err != nil {
		return err
	}
	s.addWorkspace(b.project.Workspace())
	projectFlags, err := b.project.Flags(ctx, b.arrangement, nil)
	if err != nil {
		return err
	}
	dir, pkg := b.target.invocation(b.project.Root)
	command := []string{"list", "-e", "-deps", "-json=" + sourceFields}
	args := slices.Concat(command, b.optionFlags(), projectFlags, []string{pkg})
	out, err := gocmd.Go{Dir: dir, Env: slices.Concat(b.project.Go.Env, b.arrangement.Env)}.Run(ctx, args...)
	if err != nil {
		return err
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p sourcePackage
		if err := decoder.Decode(&p); err != nil {
			return err
		}
		s.Incomplete = s.Incomplete || p.Incomplete
		// A target that is a Go file is a package with no module.
		if p.Dir == t.dir || p.Module.isEditable(cacheRoot) {
			s.addPackage(p)
		}
	}
	return nil
}

// isEditable is false of the standard library, of a module's published version, and of the fork and the agent.
func (m *sourceModule) isEditable(cacheRoot string) bool {
	if m == nil {
		return false
	}
	if m.Replace != nil {
		m = m.Replace
	}
	return m.Version == "" && m.Dir != "" && !disk.IsWithin(m.Dir, cacheRoot)
}

func (s *Sources) addPackage(p sourcePackage) {
	if p.Module != nil && p.Module.Dir != "" {
		s.addModule(p.Module.Dir)
	}
	if p.Dir == "" {
		return
	}
	s.Packages = append(s.Packages, p.Dir)
	s.addFiles(p.Dir, slices.Concat(p.GoFiles, p.CgoFiles, p.InvalidGoFiles, p.EmbedFiles)...)
	s.addFiles(p.Dir, slices.Concat(p.CFiles, p.CXXFiles, p.MFiles, p.HFiles, p.SFiles, p.SysoFiles)...)
	for _, pattern := range p.EmbedPatterns {
		s.EmbedPatterns = append(s.EmbedPatterns, EmbedPattern{Dir: p.Dir, Pattern: pattern})
	}
}
