package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

const gamesGoMod = `module example.com/games

go 1.21

require %s %s
`

// gamesModule returns a tidy module with the games in testdata/games, on an engine version and with that version's
// go line. All tests share the folder, so a test that changes it must use copyDir first.
func gamesModule(t testing.TB, engine string) string {
	t.Helper()
	files := must(fork.Read(os.DirFS("testdata/games")))(t)
	files["go.mod"] = fmt.Appendf(nil, gamesGoMod, protocol.EngineModule, engine)
	delete(files, "go.sum")
	return tidyModule(t, files)
}

// tidyModule puts a module's files in the cache, tidies it, and returns its folder.
func tidyModule(t testing.TB, files fork.Files) string {
	t.Helper()
	create := func(dir string) error {
		if err := files.Write(dir); err != nil {
			return err
		}
		_, err := gocmd.Go{Dir: dir}.Run(t.Context(), "mod", "tidy")
		return err
	}
	alwaysValid := func(string) bool { return true }
	return must(cache.Editable(t.Context(), "fixture", files.Hash(), create, alwaysValid))(t)
}

// gameSource returns the folder of one of the games in gamesModule.
func gameSource(t testing.TB, engine, game string) string {
	t.Helper()
	return filepath.Join(gamesModule(t, engine), game)
}

// gameBuild is the outcome of building one game.
type gameBuild struct {
	once    sync.Once
	program build.Program
	err     error
}

// gameBuilds maps a game's folder to its *gameBuild, so that parallel tests build each game once.
var gameBuilds sync.Map

// gameBinary returns the executable of one of the games in testdata/games, built against the fork.
func gameBinary(t testing.TB, engine, game string) string {
	t.Helper()
	dir := gameSource(t, engine, game)
	entry, _ := gameBuilds.LoadOrStore(dir, &gameBuild{})
	b := entry.(*gameBuild)
	b.once.Do(func() {
		// Other tests wait for this build, so it must not end with the context of this one.
		b.program, b.err = build.Resolve(context.Background(), dir, build.Options{})
	})
	noError(t, b.err)
	return b.program.Executable
}

// launchTarget is testkit.Launch with a timeout that suits a busy machine.
func launchTarget(t testing.TB, target string, opts ...testkit.Option) *testkit.Game {
	t.Helper()
	defaults := []testkit.Option{testkit.WithTimeout(testTimeout)}
	return testkit.Launch(t, target, slices.Concat(defaults, opts)...)
}

// launchGame launches one of the games in testdata/games through the testkit.
func launchGame(t testing.TB, engine, game string, opts ...testkit.Option) *testkit.Game {
	t.Helper()
	return launchTarget(t, gameBinary(t, engine, game), opts...)
}

func launchProbe(t testing.TB, engine string, opts ...testkit.Option) *testkit.Game {
	t.Helper()
	return launchGame(t, engine, "probe", opts...)
}

// dial returns a client of the game on a socket. The client is closed when the test ends.
func dial(t testing.TB, socket string) *rpc.Client {
	t.Helper()
	client := must(rpc.Dial(socket))(t)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

// readState returns the value at a path in the game's state.
func readState[T any](t testing.TB, g *testkit.Game, path string) T {
	t.Helper()
	return must(testkit.State[T](g, path))(t)
}

// call returns the result of a request that must succeed.
func call[R any](t testing.TB, c *rpc.Client, req rpc.Request[R]) R {
	t.Helper()
	return must(rpc.Call(t.Context(), c, req))(t)
}

// callError returns only the error of a request, for a request that should fail.
func callError[R any](t testing.TB, c *rpc.Client, req rpc.Request[R]) error {
	_, err := rpc.Call(t.Context(), c, req)
	return err
}
