package goldens

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// PathIn returns the absolute path of the golden that a step of a script names, as renderers share it.
func PathIn(s *script.Script, step rpc.Golden) string {
	step.Dir = cmp.Or(step.Dir, disk.GoldensDir)
	if !filepath.IsAbs(step.Dir) {
		step.Dir = filepath.Join(s.Dir, step.Dir)
	}
	path, _ := golden.PathOf(step) // The script has been read, so there is a current folder.
	return path
}

// project is the files around a folder. All of its paths are absolute.
type project struct {
	dir string
	// repository and module are the roots of those that dir is in. Either may be empty.
	repository, module string
}

func projectOf(dir string) (project, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return project{}, rpc.AsError(err, rpc.KindIO)
	}
	return project{dir: dir, repository: golden.RepositoryRoot(dir), module: golden.ModuleRoot(dir)}, nil
}

// root returns the folder outside which nothing is written.
func (p project) root() string { return cmp.Or(p.repository, p.module, p.dir) }

// show returns a path as it is shortest for a user in the project's folder.
func (p project) show(path string) string {
	relative, err := filepath.Rel(p.dir, path)
	if err != nil || len(relative) > len(path) {
		return path
	}
	return relative
}

// locate returns the path here of a golden that a check, perhaps on another machine, has left pending.
func (p project) locate(pending golden.Pending) (string, error) {
	candidates := []string{
		filepath.FromSlash(pending.File),
		joinLocal(p.repository, pending.InRepository),
		joinLocal(p.module, pending.InModule),
	}
	for _, path := range candidates {
		path = filepath.Clean(path)
		if !strings.HasSuffix(path, pending.Kind.Suffix()) || !p.holds(path) {
			continue
		}
		if pending.Module == "" || pending.Module == golden.PlaceOf(path).Module {
			return path, nil
		}
	}
	where := pending.File
	if pending.Module != "" {
		where = fmt.Sprintf("%s of the module %s", pending.InModule, pending.Module)
	}
	return "", fmt.Errorf("%s is not in this project, %s; accept it in the project that was tested", where, p.root())
}

// joinLocal returns "" unless there is a root, and a path with slashes stays below it.
func joinLocal(root, path string) string {
	local, err := filepath.Localize(path)
	if root == "" || err != nil {
		return ""
	}
	return filepath.Join(root, local)
}

// holds reports whether a write to a path stays in the project, whatever links are on its way, and out of Git's files.
func (p project) holds(path string) bool {
	if !filepath.IsAbs(path) {
		return false
	}
	root, rootErr := resolveLinks(p.root())
	target, targetErr := resolveLinks(path)
	relative, relativeErr := filepath.Rel(root, target)
	if cmp.Or(rootErr, targetErr, relativeErr) != nil || !filepath.IsLocal(relative) {
		return false
	}
	return !slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(relative)), "/"), ".git")
}

// resolveLinks is filepath.EvalSymlinks for an absolute path whose end need not exist. A broken link is an error.
func resolveLinks(path string) (string, error) {
	parent := filepath.Dir(path)
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) || parent == path {
		return filepath.EvalSymlinks(path)
	}
	resolved, err := resolveLinks(parent)
	return filepath.Join(resolved, filepath.Base(path)), err
}

// isOthers reports whether a folder of this name holds other people's code.
func isOthers(name string) bool { return name == "vendor" || name == "node_modules" }
