package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/ebipilot/ebipilot/internal/cache"
	"github.com/ebipilot/ebipilot/internal/ingame/rundir"
)

const walkScript = `{"commands": [{"input": {"key": "D", "duration_ticks": 10}}, {"expect": {"condition": "x == 10"}}]}`

// The installed command, without cgo, works from an empty cache that several
// first runs share, after its source is gone.
func TestInstalledCommandStandsAlone(t *testing.T) {
	t.Parallel()
	source, bin := t.TempDir(), t.TempDir()
	for _, name := range []string{"cmd", "inputmode", "internal", "patches", "rpc", "script", "state"} {
		ok(t, os.CopyFS(filepath.Join(source, name), os.DirFS(filepath.Join(checkout, name))))
	}
	for _, name := range []string{"go.mod", "go.sum", "LICENSE", "ebipilot.go", "sources.go"} {
		ok(t, os.WriteFile(filepath.Join(source, name), must(os.ReadFile(filepath.Join(checkout, name)))(t), 0o600))
	}
	run(t, source, []string{"GOBIN=" + bin, "CGO_ENABLED=0"}, "go", "install", "./cmd/ebipilot")
	ok(t, os.RemoveAll(source))

	module, fresh, runtimeDir := gamesModule(t, newestEngine(t)), t.TempDir(), shortTempDir(t)
	outputs := make([]string, 4)
	var runs sync.WaitGroup
	for i := range outputs {
		runs.Go(func() {
			cmd := exec.Command(filepath.Join(bin, "ebipilot"), "run", "--launch", "./probe", "--timeout", patience.String(), "--inline", walkScript)
			cmd.Dir = module
			cmd.Env = append(cmd.Environ(), cache.EnvDir+"="+fresh, rundir.EnvDir+"="+runtimeDir)
			out, err := cmd.CombinedOutput()
			if outputs[i] = string(out); err != nil || !strings.HasSuffix(outputs[i], "OK: executed 2 commands\n") {
				t.Errorf("%v:\n%s", err, out)
			}
		})
	}
	runs.Wait()
	if n := strings.Count(strings.Join(outputs, ""), "patching a copy of Ebitengine"); n != 1 {
		t.Errorf("the fork was made %d times:\n%s", n, strings.Join(outputs, "\n"))
	}
}
