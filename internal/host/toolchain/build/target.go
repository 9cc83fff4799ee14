package build

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
)

// target is what a user's name for a game turned out to mean. Either executable or pkg is set.
type target struct {
	// name is what messages call the target.
	name string
	// dir is the package's folder if the target is a folder or a Go file, and otherwise the caller's.
	dir string

	// executable is the path of a target that needs no building.
	executable string
	// pkg is ".", a Go file in dir such as "./main.go", or an import path.
	pkg string
	// version is set for a target of the form "import/path@version".
	version string
}

const targetHint = "give a package's folder or import path, or an executable"

// classify tries a name as a folder, a file, a command and an import path, in that order.
// A relative path starts from base.
func classify(name, base string) (target, error) {
	if name == "" || strings.HasPrefix(name, "-") {
		return target{}, fmt.Errorf("%q is not a target; %s", name, targetHint)
	}
	dir, err := filepath.Abs(base)
	if err != nil {
		return target{}, err
	}
	fullPath := name
	if !filepath.IsAbs(name) {
		fullPath = filepath.Join(dir, name)
	}

	info, err := os.Stat(fullPath)
	exists := err == nil
	// On Windows this also finds a program that is named without its ".exe".
	executable, err := exec.LookPath(fullPath)
	isExecutable := err == nil
	switch {
	case exists && info.IsDir():
		return target{name: folderName(name, base), dir: fullPath, pkg: "."}, nil
	case exists && strings.HasSuffix(name, ".go"):
		return target{name: name, dir: filepath.Dir(fullPath), pkg: "./" + filepath.Base(fullPath)}, nil
	case isExecutable:
		return target{name: name, dir: dir, executable: executable}, nil
	case exists:
		return target{}, fmt.Errorf("%s is not executable; %s", name, targetHint)
	case filepath.IsAbs(name) || strings.HasPrefix(name, "."):
		return target{}, fmt.Errorf("%s does not exist", fullPath)
	}
	if executable, err := exec.LookPath(name); err == nil {
		return target{name: name, dir: dir, executable: executable}, nil
	}
	pkg, version, _ := strings.Cut(name, "@")
	return target{name: name, dir: dir, pkg: pkg, version: version}, nil
}

// folderName returns what messages call a folder that is named from base. It includes
// base where that adds something, because a script's "." would tell the user nothing.
func folderName(name, base string) string {
	joined := filepath.Join(base, name)
	if filepath.IsAbs(name) || joined == filepath.Clean(name) {
		return name
	}
	return joined
}

func (t target) byImportPath() bool {
	return t.executable == "" && !strings.HasPrefix(t.pkg, ".")
}

// absoluteName returns a name for the target that does not depend on the current folder.
func (t target) absoluteName() string {
	switch {
	case t.executable != "":
		return t.executable
	case t.byImportPath():
		return t.name
	}
	return filepath.Join(t.dir, t.pkg)
}

// programName returns the name of a package's executable, without any extension.
func (t target) programName() string {
	if t.byImportPath() {
		return path.Base(t.pkg)
	}
	return filepath.Base(t.dir)
}

// invocation returns the folder to run the go command in, and the package's name from there.
// It prefers the current folder if that is in the module at root, so that the paths in a
// compile error are relative to it, as they are for go build.
func (t target) invocation(root string) (dir, pkg string) {
	if t.byImportPath() {
		return t.dir, t.pkg
	}
	current, err := os.Getwd()
	if err != nil || moduleRoot(current) != root {
		return t.dir, t.pkg
	}
	return current, filepath.Join(t.dir, t.pkg)
}

// fetch makes a module that requires the target's version, and returns its folder.
func (t target) fetch(ctx context.Context, say func(string)) (string, error) {
	key := fork.Files{t.name: nil}.Hash()
	return cache.Folder(ctx, cache.Fetched, key, func(dir string) error {
		say("downloading " + t.name)
		files := fork.Files{"go.mod": []byte("module fetched\n")}
		if err := files.Write(dir); err != nil {
			return err
		}
		g := gocmd.Go{Dir: dir, Env: []string{"GOWORK=off"}}
		_, err := g.Run(ctx, "get", t.name)
		return err
	})
}

// ModuleOf returns the root of the module that a target is named in: that of a folder or a Go file,
// and for any other target, or none, that of base.
func ModuleOf(name, base string) string {
	t, err := classify(name, base)
	if err != nil {
		// Resolve says what is wrong with the target.
		t.dir, _ = filepath.Abs(base)
	}
	return moduleRoot(t.dir)
}

// moduleRoot returns the root of the module that holds dir, or dir itself if no module does.
func moduleRoot(dir string) string {
	candidate := dir
	for {
		if _, err := os.Stat(filepath.Join(candidate, "go.mod")); err == nil {
			return candidate
		}
		parent := filepath.Dir(candidate)
		if parent == candidate {
			return dir
		}
		candidate = parent
	}
}
