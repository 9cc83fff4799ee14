package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ebipilot/ebipilot/internal/frontend/cli"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

// patience bounds waits for things that are sure to happen. Only a failing
// test ever reaches it.
const patience = 2 * time.Minute

// checkout is the repository's root.
var checkout, _ = filepath.Abs("../..")

func TestMain(m *testing.M) {
	testscript.Main(isolated{m}, map[string]func(){
		"ebipilot": func() { os.Exit(cli.Main(os.Args[1:])) },
	})
}

// isolated runs the tests with no display and out of sight of the user's games.
type isolated struct{ *testing.M }

func (m isolated) Run() int {
	base, cacheErr := os.UserCacheDir()
	run, err := os.MkdirTemp("", "ebipilot-e2e-")
	errs := []error{cacheErr, err}
	defer func() { _ = os.RemoveAll(run) }()
	for _, key := range []string{"DISPLAY", "WAYLAND_DISPLAY", rundir.EnvSocket, rundir.EnvCompatSocket} {
		errs = append(errs, os.Unsetenv(key))
	}
	for key, value := range map[string]string{
		rundir.EnvDir: run,
		cache.EnvDir:  filepath.Join(base, "ebipilot-tests"), // Kept, so that a second run is quick.
		// With -trimpath, copies of the fork in temporary folders share compiled code.
		"GOFLAGS": "-trimpath -buildvcs=false",
		"GOWORK":  "off",
		"GORACE":  "atexit_sleep_ms=0",
	} {
		errs = append(errs, os.Setenv(key, value))
	}
	if err := errors.Join(errs...); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return m.M.Run()
}

// everyRelease is set by the matrix build tag.
var everyRelease bool

// engines returns the engine versions to test, oldest first.
func engines(t testing.TB) []string {
	t.Helper()
	var versions []string
	for _, set := range must(fork.Sets(fork.Embedded()))(t) {
		if everyRelease {
			versions = append(versions, set.Versions...)
		} else {
			versions = append(versions, set.Base())
		}
	}
	return versions
}

func newestEngine(t testing.TB) string {
	t.Helper()
	versions := engines(t)
	return versions[len(versions)-1]
}

// onEngines runs a test on each engine version, side by side.
func onEngines(t *testing.T, test func(t *testing.T, engine string)) {
	t.Parallel()
	for _, engine := range engines(t) {
		t.Run(engine, func(t *testing.T) {
			t.Parallel()
			test(t, engine)
		})
	}
}

// gamesModule returns a tidy module with the games in testdata/games, on an
// engine version and with that version's go line. It is shared: do not change it.
func gamesModule(t testing.TB, engine string) string {
	t.Helper()
	files := must(fork.Read(os.DirFS("testdata/games")))(t)
	files["go.mod"] = fmt.Appendf(nil, "module example.com/games\n\ngo 1.21\n\nrequire %s %s\n", protocol.EngineModule, engine)
	delete(files, "go.sum")
	return must(cache.Editable(t.Context(), "fixture", files.Hash(), func(dir string) error {
		if err := files.Write(dir); err != nil {
			return err
		}
		_, err := gocmd.Go{Dir: dir}.Run(t.Context(), "mod", "tidy")
		return err
	}, func(string) bool { return true }))(t)
}

var built sync.Map

// binary returns one of the games in testdata/games, built against the fork.
func binary(t testing.TB, engine, game string) string {
	t.Helper()
	dir := filepath.Join(gamesModule(t, engine), game)
	once, _ := built.LoadOrStore(dir, sync.OnceValues(func() (build.Program, error) {
		return build.Resolve(context.Background(), dir, build.Options{})
	}))
	return must(once.(func() (build.Program, error))())(t).Executable
}

func launchProbe(t testing.TB, engine string, opts ...testkit.Option) *testkit.Game {
	t.Helper()
	return testkit.Launch(t, binary(t, engine, "probe"), append([]testkit.Option{testkit.WithTimeout(patience)}, opts...)...)
}

// must turns a value and an error into the value, or the end of the test.
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		ok(t, err)
		return value
	}
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func get[T any](t testing.TB, g *testkit.Game, path string) T {
	t.Helper()
	return must(testkit.State[T](g, path))(t)
}

func call[R any](t testing.TB, c *rpc.Client, req rpc.Request[R]) R {
	t.Helper()
	return must(rpc.Call(t.Context(), c, req))(t)
}

// failsWith checks an error's kind and that its text has each of parts.
func failsWith(t testing.TB, err error, kind rpc.Kind, parts ...string) {
	t.Helper()
	var e *rpc.Error
	if !errors.As(err, &e) || e.Kind != kind {
		t.Fatalf("got the error %#v, want one of kind %s", err, kind)
	}
	for _, part := range parts {
		if !strings.Contains(e.Error(), part) {
			t.Errorf("the error lacks %q:\n%v", part, e)
		}
	}
}

// eventually waits for a fact about another process.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	if !realtime.Poll(patience, 2*time.Millisecond, holds) {
		t.Fatalf("gave up waiting until %s", what)
	}
}

// run returns the output of a command that must succeed.
func run(t testing.TB, dir string, env []string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", strings.Join(command, " "), err, out, &stderr)
	}
	return string(out)
}

// copyOf returns a copy of a folder that the test may change.
func copyOf(t testing.TB, dir string) string {
	t.Helper()
	dst := t.TempDir()
	ok(t, os.CopyFS(dst, os.DirFS(dir)))
	return dst
}

// shortTempDir returns a folder whose path leaves room for a socket's name.
func shortTempDir(t testing.TB) string {
	t.Helper()
	dir := must(os.MkdirTemp("", "ep"))(t)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func decoded[T any](t testing.TB, data []byte) (value T) {
	t.Helper()
	ok(t, json.Unmarshal(data, &value))
	return value
}
