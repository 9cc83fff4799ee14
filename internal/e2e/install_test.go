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

const walkScript = `{"commands": [
	{"input": {"key": "D", "duration_ticks": 10}},
	{"expect": {"condition": "x == 10"}}
]}`

// checkoutFiles returns the repository's files as they are on disk, without hidden folders and build output.
func checkoutFiles(t *testing.T) fork.Files {
	t.Helper()
	files := fork.Files{}
	err := fs.WalkDir(os.DirFS(checkout), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		ignored := strings.HasPrefix(name, ".") || name == "out" || entry.Name() == "node_modules"
		if entry.IsDir() && ignored {
			return fs.SkipDir
		}
		// In a git worktree, .git is a plain file.
		if !entry.Type().IsRegular() || name == ".git" {
			return nil
		}
		files[name], err = os.ReadFile(filepath.Join(checkout, name))
		return err
	})
	noError(t, err)
	return files
}

// cloneOfCheckout returns a git repository whose one commit has the files as they are now, and the line that a
// command built from it prints as its version.
func cloneOfCheckout(t *testing.T) (dir, versionLine string) {
	t.Helper()
	dir = t.TempDir()
	noError(t, checkoutFiles(t).Write(dir))
	// With a fixed date, the same files give the same version, which the go command has then compiled before.
	env := []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		env = append(env, role+"_NAME=test", role+"_EMAIL=test@example.com", role+"_DATE=2026-01-02T03:04:05Z")
	}
	run(t, dir, env, "git", "init", "-q", "-b", "main")
	run(t, dir, env, "git", "add", "-A")
	run(t, dir, env, "git", "commit", "-qm", "test")
	commit := run(t, dir, env, "git", "rev-parse", "HEAD")[:12]
	return dir, "CLI version:    " + protocol.Release + "+" + commit + "\n"
}

// startWalk starts a command that builds the probe from its source, and plays walkScript on it.
func startWalk(t *testing.T, sh *shell) *job {
	t.Helper()
	probe := gameSource(t, newestEngine(t), "probe")
	return sh.start("run", "--launch", probe, "--timeout", testTimeout.String(), "--inline", walkScript)
}

func TestArchivesStandAlone(t *testing.T) {
	t.Parallel()
	source, versionLine := cloneOfCheckout(t)
	sh := newShell(t)
	platforms := "linux/" + runtime.GOARCH + " darwin/arm64 windows/amd64"
	run(t, source, nil, "make", "dist", "DIST="+sh.dir, "PLATFORMS="+platforms)
	noError(t, os.RemoveAll(source))

	checked := run(t, sh.dir, nil, "sha256sum", "-c", "SHA256SUMS")
	if strings.Count(checked, ": OK") != 3 {
		t.Errorf("want three good checksums, got:\n%s", checked)
	}
	checkWindowsArchive(t, sh.dir)

	linux := "ebipilot_" + protocol.Release + "_linux_" + runtime.GOARCH
	run(t, sh.dir, nil, "tar", "xzf", linux+".tar.gz")
	sh.command = []string{filepath.Join(sh.dir, linux, "ebipilot")}
	sh.start("version").wantExit(0, versionLine)
	checkFirstRunsShareAnEmptyCache(t, sh)
	sh.wantNoLeftovers()
}

func checkWindowsArchive(t *testing.T, dir string) {
	stem := "ebipilot_" + protocol.Release + "_windows_amd64"
	archive := must(zip.OpenReader(filepath.Join(dir, stem+".zip")))(t)
	defer func() { _ = archive.Close() }()
	names := []string{"ebipilot.exe", "LICENSE", "docs/tutorial.md", "licenses/github.com/spf13/cobra/LICENSE.txt"}
	for _, name := range names {
		must(fs.Stat(archive, stem+"/"+name))(t)
	}
}

func checkFirstRunsShareAnEmptyCache(t *testing.T, sh *shell) {
	sh.env = append(sh.env, cache.EnvDir+"="+t.TempDir())
	var jobs []*job
	for range 4 {
		jobs = append(jobs, startWalk(t, sh))
	}
	var outputs string
	for _, j := range jobs {
		outputs += j.wantExit(0, "OK: executed 2 commands")
	}
	if n := strings.Count(outputs, "patching a copy of Ebitengine"); n != 1 {
		t.Errorf("the fork was made %d times:\n%s", n, outputs)
	}
}

// gitInstallEnv makes the go command fetch ebipilot from a local repository, into a module cache of the test's own
// that is filled from the usual one.
func gitInstallEnv(t *testing.T, repository string) []string {
	t.Helper()
	settings := goSettings(t)
	downloads := filepath.Join(settings["GOMODCACHE"], "cache", "download")
	return []string{
		"GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf",
		"GIT_CONFIG_VALUE_0=https://" + protocol.Module,
		"GOPRIVATE=github.com/ebipilot",
		"GOPROXY=file://" + downloads + "," + settings["GOPROXY"],
		"GOSUMDB=off",
		"GOMODCACHE=" + t.TempDir(),
		// Without -modcacherw, the test could not remove its module cache.
		"GOFLAGS=" + os.Getenv("GOFLAGS") + " -modcacherw",
		"CGO_ENABLED=0",
		cache.EnvDir + "=" + t.TempDir(),
	}
}

// This test follows the manual's instructions for installing.
func TestInstallingFromAGitURL(t *testing.T) {
	t.Parallel()
	source, versionLine := cloneOfCheckout(t)
	sh := newShell(t)
	sh.env = append(sh.env, gitInstallEnv(t, source)...)
	sh.env = append(sh.env, "GOBIN="+sh.dir)
	run(t, sh.dir, sh.env, "go", "install", protocol.Module+"/cmd/ebipilot@main")

	module := copyDir(t, gamesModule(t, newestEngine(t)))
	noError(t, os.CopyFS(filepath.Join(module, "user"), os.DirFS("testdata/api/user")))
	run(t, module, sh.env, "go", "get", protocol.Module+"/testkit@main")
	noError(t, os.RemoveAll(source))

	sh.command = []string{sh.path("ebipilot")}
	sh.start("version").wantExit(0, versionLine)
	startWalk(t, sh).wantExit(0)
	out := run(t, module, sh.env, "go", "test", "-v", "-run", "TestWalk", "./user")
	if strings.Count(out, "--- PASS") != 5 {
		t.Errorf("want TestWalk and its four subtests to pass, got:\n%s", out)
	}
	sh.wantNoLeftovers()
}
