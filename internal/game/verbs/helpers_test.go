package verbs_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/ebipilot/ebipilot/internal/game/fakeengine"
	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// world is the state of the game under test. It is an alias, as paths do not look inside a
// type that is declared among the agent's packages.
type world = struct {
	// Ticks counts the Updates, and X those in which D was down.
	Ticks, X int
	Items    []string
}

// fixture is the whole agent on a fake engine. Its requests go through the real dispatcher.
type fixture struct {
	t       *testing.T
	world   world
	engine  *fakeengine.Engine
	process *fakeengine.Process
	game    *fakeengine.Game
	// past is the journal that the game is launched with.
	past journal.Journal
}

// newFixture is for a game that is launched, headless and paused.
func newFixture(t *testing.T) *fixture {
	f := &fixture{t: t, engine: fakeengine.New()}
	f.process = fakeengine.NewProcess(handoff.Config{
		Headless: true,
		Paused:   true,
		Journal:  filepath.Join(t.TempDir(), "journal"),
	})
	chord, _, err := keys.ParseChord("D")
	f.check(err)
	f.engine.Root = &f.world
	f.engine.Update = func(input *virtual.Snapshot) error {
		f.world.Ticks++
		if input.Keys[chord[0]]&virtual.Down != 0 {
			f.world.X++
		}
		return nil
	}
	return f
}

// withFixture leaves it to the test to start the game.
func withFixture(t *testing.T, test func(*fixture)) {
	synctest.Test(t, func(t *testing.T) { test(newFixture(t)) })
}

func withGame(t *testing.T, test func(*fixture)) {
	withFixture(t, func(f *fixture) {
		f.start()
		test(f)
	})
}

func (f *fixture) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// start runs the game until the test ends, and returns after its first tick.
func (f *fixture) start() {
	if path := f.process.Config.Journal; path != "" {
		encoded, err := f.past.Encode()
		f.check(err)
		f.check(os.WriteFile(path, encoded, 0o600))
	}
	f.check(f.process.OpenFiles())
	f.t.Cleanup(f.process.CloseFiles)
	f.game = fakeengine.Start(f.engine, f.process)
	f.t.Cleanup(f.game.Stop)
	fakeengine.Advance(f.engine.TickCost)
	synctest.Wait()
}

// register gives the game a custom command until the test ends.
func (f *fixture) register(name string, handle func(registry.CommandContext)) {
	registry.AddCommand(name, handle)
	f.t.Cleanup(func() { registry.RemoveCommand(name) })
}

func (f *fixture) journal() journal.Journal {
	written, err := journal.Read(f.process.Config.Journal, 0)
	f.check(err)
	return written
}

// call takes a method and its parameters, such as `step {"ticks": 2}`. It returns once the
// game loop is waiting, so that the test may read the game's state.
func (f *fixture) call(request string) (json.RawMessage, *rpc.Error) {
	defer synctest.Wait()
	method, params, _ := strings.Cut(request, " ")
	return f.game.Call(method, params)
}

// ok makes a request that must succeed, with each of the parts in its result.
func (f *fixture) ok(request string, parts ...string) {
	f.t.Helper()
	result, failure := f.call(request)
	if failure != nil {
		f.t.Fatalf("%s: %v", request, failure)
	}
	for _, part := range parts {
		if !strings.Contains(string(result), part) {
			f.t.Errorf("%s: the result lacks %s:\n%s", request, part, result)
		}
	}
}

// fails makes a request that must fail, with part in its message. It returns the cause, if any.
func (f *fixture) fails(request string, kind rpc.Kind, part string) *rpc.Cause {
	f.t.Helper()
	result, failure := f.call(request)
	if failure == nil {
		f.t.Fatalf("%s succeeded: %s", request, result)
	}
	if failure.Kind != kind || !strings.Contains(failure.Message, part) {
		f.t.Errorf("%s: got %s %q, want %s with %q", request, failure.Kind, failure.Message, kind, part)
	}
	return failure.Cause
}
