package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

func TestCommand(t *testing.T) {
	t.Parallel()
	runScripts(t, "testdata/cli", newestEngine(t))
}

func TestCommandOnOldestEngine(t *testing.T) {
	t.Parallel()
	runScripts(t, "testdata/oldest", engines(t)[0])
}

func TestCommandOnEngines(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		runScripts(t, "testdata/engines", engine)
	})
}

// runScripts runs the testscript files in a folder. Each has a runtime folder of its own, the commands in
// scriptCommands, and these variables:
//
//	$ENGINE    the engine's version
//	$NEWEST    the newest engine's version
//	$GAMES     the module of testdata/games; "copydir" it before changing it
//	$PROBE     the probe game, built against the fork
//	$CHANCE    the chance game, built against the fork
//	$CHECKOUT  this repository
//	$JSON_WORK $WORK as it is in a JSON string
func runScripts(t *testing.T, dir, engine string) {
	variables := goSettings(t)
	variables[cache.EnvDir] = os.Getenv(cache.EnvDir)
	variables["GORACE"] = os.Getenv("GORACE")
	variables["ENGINE"] = engine
	variables["NEWEST"] = newestEngine(t)
	variables["GAMES"] = gamesModule(t, engine)
	variables["PROBE"] = gameBinary(t, engine, "probe")
	variables["CHANCE"] = gameBinary(t, engine, "chance")
	variables["CHECKOUT"] = checkout

	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Cmds:                scriptCommands,
		Setup: func(env *testscript.Env) error {
			inheritEnvironment(env)
			for key, value := range variables {
				env.Setenv(key, value)
			}
			env.Setenv("JSON_WORK", strings.ReplaceAll(env.WorkDir, `\`, `\\`))
			return addRuntimeDir(env)
		},
	})
}

// goSettings returns the go command's settings whose defaults depend on HOME, which testscript changes.
func goSettings(t *testing.T) map[string]string {
	t.Helper()
	out := run(t, "", nil, "go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOPATH", "GOPROXY", "GOENV")
	return decodeJSON[map[string]string](t, []byte(out))
}

// inheritEnvironment gives a script the variables that testscript has not set, because the go command needs the
// real settings, proxies included. GOWORK is left out so that a script can make a workspace.
func inheritEnvironment(env *testscript.Env) {
	for _, setting := range os.Environ() {
		key, value, _ := strings.Cut(setting, "=")
		if env.Getenv(key) == "" && key != "GOWORK" {
			env.Setenv(key, value)
		}
	}
}

// addRuntimeDir gives a script a runtime folder, whose games are killed when the script ends.
func addRuntimeDir(env *testscript.Env) error {
	dir, err := os.MkdirTemp("", "ep")
	if err != nil {
		return err
	}
	env.Setenv(rundir.EnvDir, dir)
	env.Defer(func() { killGames(rundir.Dir(dir)) })
	return nil
}
