package build

import (
	"bytes"
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/rpc"
)

// target is what a user's word for a game turned out to mean.
type target struct {
	name string
	dir  string // The package's folder, or for other targets the caller's.

	executable string
	pkg        string // ".", a file in dir, or an import path.
	version    string // From "import/path@version".
}

// classify tries a name as a folder, a file, a command and an import path.
func classify(name, base string) (target, error) {
	if name == "" || strings.HasPrefix(name, "-") {
		return target{}, fmt.Errorf("%q is not a target; give a package's folder or import path, or an executable", name)
	}
	shown := filepath.Join(base, name)
	base, err := filepath.Abs(base)
	if err != nil {
		return target{}, err
	}
	t := target{name: name, dir: base}
	full := name
	if !filepath.IsAbs(name) {
		full = filepath.Join(base, name)
	}
	switch info, err := os.Stat(full); {
	case err == nil && info.IsDir():
		if t.dir, t.pkg = full, "."; shown != filepath.Clean(name) && !filepath.IsAbs(name) {
			t.name = shown // A script's "." would tell the user nothing.
		}
	case err == nil && strings.HasSuffix(name, ".go"):
		t.dir, t.pkg = filepath.Dir(full), "./"+filepath.Base(full)
	case err == nil:
		if t.executable, err = exec.LookPath(full); err != nil {
			return target{}, fmt.Errorf("%s is not executable; give a package's folder or import path, or an executable", name)
		}
	case filepath.IsAbs(name) || strings.HasPrefix(name, "."):
		return target{}, fmt.Errorf("%s does not exist", full)
	default:
		if t.executable, err = exec.LookPath(name); err != nil {
			t.executable = ""
			t.pkg, t.version, _ = strings.Cut(name, "@")
		}
	}
	return t, nil
}

func (t target) byImportPath() bool { return !strings.HasPrefix(t.pkg, ".") }

func (t target) programName() string {
	if t.byImportPath() {
		return path.Base(t.pkg)
	}
	return filepath.Base(t.dir)
}

// view returns a folder to run the go command in, and the package's name from
// there. That is the current folder if it is in the module at root.
func (t target) view(root string) (dir, pkg string) {
	caller, err := os.Getwd()
	if err != nil || moduleAround(caller) != root {
		return t.dir, t.pkg
	}
	return caller, filepath.Join(t.dir, t.pkg)
}

// fetch makes a module that requires the target's version, and returns its folder.
func (t target) fetch(ctx context.Context, say func(string)) (string, error) {
	return cache.Folder(ctx, cache.Fetched, fork.Files{t.name: nil}.Hash(), func(dir string) error {
		say("downloading " + t.name)
		if err := (fork.Files{"go.mod": []byte("module fetched\n")}).Write(dir); err != nil {
			return err
		}
		_, err := gocmd.Go{Dir: dir, Env: []string{"GOWORK=off"}}.Run(ctx, "get", t.name)
		return err
	})
}

// existing checks a target that is an executable already. One that does not
// contain the engine is taken for a wrapper, such as a script or "go run".
func existing(t target, opts Options) (Program, error) {
	if len(opts.Tags) > 0 || opts.Race || opts.Cover {
		return Program{}, rpc.Errorf(rpc.KindUsage, "%s is already built, so tags, race and cover cannot apply to it", t.name)
	}
	program := Program{Executable: t.executable, Root: t.dir}
	if info, err := buildinfo.ReadFile(t.executable); err != nil || !links(info, protocol.EngineModule) {
		program.Wrapper = true
		return program, nil
	}
	contents, err := os.ReadFile(t.executable)
	if err == nil && !bytes.Contains(contents, []byte(handoff.Env)) {
		err = errors.New(t.name + ` was built with the stock engine or the "release" tag, so it cannot be controlled; ` +
			`launch its package instead, or build it with "ebipilot build"`)
	}
	if err != nil {
		return Program{}, rpc.AsError(err, rpc.KindUsage)
	}
	program.Stamp = stampOf(contents)
	return program, nil
}
