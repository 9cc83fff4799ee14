package e2e

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

const walkScript = `{"commands": [{"input": {"key": "D", "duration_ticks": 10}}, {"expect": {"condition": "x == 10"}}]}`

// cloneOfCheckout returns a git repository whose one commit has the files as they are now.
func cloneOfCheckout(t *testing.T) (dir, commit string) {
	t.Helper()
	files := fork.Files{}
	noError(t, fs.WalkDir(os.DirFS(checkout), ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case d.IsDir() && (strings.HasPrefix(name, ".") || name == "out" || d.Name() == "node_modules"):
			return fs.SkipDir
		case d.Type().IsRegular() && name != ".git":
			files[name], err = os.ReadFile(filepath.Join(checkout, name))
		}
		return err
	}))

	dir = t.TempDir()
	noError(t, files.Write(dir))
	// With one date, the same files give the same version, which the go command has then compiled before.
	env := []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		env = append(env, role+"_NAME=test", role+"_EMAIL=test@example.com", role+"_DATE=2026-01-02T03:04:05Z")
	}
	return dir, run(t, dir, env, "sh", "-ec", "git init -q -b main; git add -A; git commit -qm test; git rev-parse HEAD")[:12]
}

func TestArchivesStandAlone(t *testing.T) {
	t.Parallel()
	source, commit := cloneOfCheckout(t)
	w, stem := newShell(t), "ebipilot_"+protocol.Release+"_"
	run(t, source, nil, "make", "dist", "DIST="+w.dir, "PLATFORMS=linux/"+runtime.GOARCH+" darwin/arm64 windows/amd64")
	noError(t, os.RemoveAll(source))

	if checked := run(t, w.dir, nil, "sha256sum", "-c", "SHA256SUMS"); strings.Count(checked, ": OK") != 3 {
		t.Errorf("got %s", checked)
	}
	windows := must(zip.OpenReader(filepath.Join(w.dir, stem+"windows_amd64.zip")))(t)
	defer func() { _ = windows.Close() }()
	for _, name := range []string{"ebipilot.exe", "LICENSE", "docs/tutorial.md", "licenses/github.com/spf13/cobra/LICENSE.txt"} {
		must(fs.Stat(windows, stem+"windows_amd64/"+name))(t)
	}
	run(t, w.dir, nil, "tar", "xzf", stem+"linux_"+runtime.GOARCH+".tar.gz")
	w.command = []string{filepath.Join(w.dir, stem+"linux_"+runtime.GOARCH, "ebipilot")}
	w.start("version").wantExit(0, "CLI version:    "+protocol.Release+"+"+commit+"\n")

	// Several first runs share an empty cache.
	w.env = append(w.env, cache.EnvDir+"="+t.TempDir())
	var jobs []*job
	for range 4 {
		jobs = append(jobs, w.start("run", "--launch", filepath.Join(gamesModule(t, newestEngine(t)), "probe"), "--timeout", testTimeout.String(), "--inline", walkScript))
	}
	var outputs string
	for _, j := range jobs {
		outputs += j.wantExit(0, "OK: executed 2 commands")
	}
	if n := strings.Count(outputs, "patching a copy of Ebitengine"); n != 1 {
		t.Errorf("the fork was made %d times:\n%s", n, outputs)
	}
	w.wantNoLeftovers()
}

// This follows docs/install.md, with a module cache of its own that is filled from the usual one.
func TestInstallingFromAGitURL(t *testing.T) {
	t.Parallel()
	source, commit := cloneOfCheckout(t)
	w, module := newShell(t), copyDir(t, gamesModule(t, newestEngine(t)))
	usual := strings.Fields(run(t, "", nil, "go", "env", "GOMODCACHE", "GOPROXY"))
	w.env = append(w.env,
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+source+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+protocol.Module, "GOPRIVATE=github.com/ebipilot",
		"GOBIN="+w.dir, "CGO_ENABLED=0", "GOFLAGS="+os.Getenv("GOFLAGS")+" -modcacherw", "GOMODCACHE="+t.TempDir(), cache.EnvDir+"="+t.TempDir(),
		"GOPROXY=file://"+filepath.Join(usual[0], "cache", "download")+","+usual[1], "GOSUMDB=off",
	)
	run(t, w.dir, w.env, "go", "install", protocol.Module+"/cmd/ebipilot@main")
	noError(t, os.CopyFS(filepath.Join(module, "user"), os.DirFS("testdata/api/user")))
	run(t, module, w.env, "go", "get", protocol.Module+"/testkit@main")
	noError(t, os.RemoveAll(source))

	w.command = []string{filepath.Join(w.dir, "ebipilot")}
	w.start("version").wantExit(0, "CLI version:    "+protocol.Release+"+"+commit+"\n")
	w.start("run", "--launch", filepath.Join(gamesModule(t, newestEngine(t)), "probe"), "--timeout", testTimeout.String(), "--inline", walkScript).wantExit(0)
	if out := run(t, module, w.env, "go", "test", "-v", "-run", "TestWalk", "./user"); strings.Count(out, "--- PASS") != 5 {
		t.Errorf("got:\n%s", out)
	}
	w.wantNoLeftovers()
}
