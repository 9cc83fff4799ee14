package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"go.uber.org/goleak"

	"github.com/ebipilot/ebipilot/internal/frontend/cli"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// testTimeout bounds waits for things that are sure to happen. Only a failing test ever reaches it.
const testTimeout = 2 * time.Minute

// checkout is the absolute path of the repository's root.
var checkout, _ = filepath.Abs("../..")

// TestMain puts the test binary on the PATH as "ebipilot", so that the tests run the command without building it.
func TestMain(m *testing.M) {
	testscript.Main(isolatedTests{m}, map[string]func(){
		"ebipilot": func() { os.Exit(cli.Main(os.Args[1:])) },
	})
}

// isolatedTests runs the tests with no display, and where they cannot see the user's own games.
type isolatedTests struct{ tests *testing.M }

func (m isolatedTests) Run() int {
	runtimeDir, err := os.MkdirTemp("", "ebipilot-e2e-")
	if err != nil {
		return reportFailure(err)
	}
	defer func() { _ = os.RemoveAll(runtimeDir) }()
	if err := isolateEnvironment(runtimeDir); err != nil {
		return reportFailure(err)
	}
	if code := m.tests.Run(); code != 0 {
		return code
	}
	// The testkit and the client run in this process, and must leave no goroutine behind.
	if err := goleak.Find(); err != nil {
		return reportFailure(err)
	}
	return 0
}

// reportFailure prints an error that belongs to no one test, and returns the exit code for it.
func reportFailure(err error) int {
	fmt.Fprintln(os.Stderr, err)
	return 1
}

func isolateEnvironment(runtimeDir string) error {
	userCache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	if err := prepareSystem(); err != nil {
		return err
	}
	for _, key := range []string{rundir.EnvSocket, rundir.EnvCompatSocket, handoff.EnvSnapshots} {
		if err := os.Unsetenv(key); err != nil {
			return err
		}
	}
	settings := map[string]string{
		rundir.EnvDir: runtimeDir,
		// The cache outlives the run, so that a second run is quick.
		cache.EnvDir: filepath.Join(userCache, "ebipilot-tests"),
		// With -trimpath, copies of the fork in temporary folders share compiled code.
		"GOFLAGS": "-trimpath -buildvcs=false",
		// Whether a command is slow enough to show progress depends on the machine.
		"EBIPILOT_PROGRESS": "0",
		"GOWORK":            "off",
		"GORACE":            "atexit_sleep_ms=0",
		// On a busy machine, Mesa 22.3 can destroy a lock that a rasteriser thread still holds, and then crash.
		"LP_NUM_THREADS": "0",
	}
	for key, value := range settings {
		if err := os.Setenv(key, value); err != nil {
			return err
		}
	}
	return nil
}
