package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/session/selftest"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
	"github.com/ebipilot/ebipilot/rpc"
)

// faultyGame is a real game with a fault that the self-test must notice.
type faultyGame struct {
	*session.Session
	// A call of the same verb as broken is replaced with instead.
	broken, instead rpc.Params
	// hangsOnExit makes the game end only by being killed.
	hangsOnExit bool
}

func (g faultyGame) Do(ctx context.Context, params rpc.Params) (json.RawMessage, error) {
	if reflect.TypeOf(params) == reflect.TypeOf(g.broken) {
		params = g.instead
	}
	return g.Session.Do(ctx, params)
}

func (g faultyGame) Stop() {
	if g.hangsOnExit {
		g.Kill()
	}
	g.Session.Stop()
}

func TestEachStepOfTheSelfTestNoticesItsFault(t *testing.T) {
	t.Parallel()
	t.Cleanup(must(cache.Use(t.Context()))(t))
	p := must(project.Inspect(t.Context(), gamesModule(t, newestEngine(t))))(t)
	program := must(build.Files(t.Context(), "the self-test", selftest.Source(true), p, func(string) {}))(t)

	tests := []struct {
		step     string
		fault    faultyGame
		noSeed   bool
		realtime bool
	}{
		{step: "launch", realtime: true},
		{step: "ticks", fault: faultyGame{broken: rpc.Step{}, instead: rpc.Step{Ticks: 59}}},
		{step: "input", fault: faultyGame{broken: rpc.Input{}, instead: rpc.Ping{}}},
		{step: "input", fault: faultyGame{broken: rpc.Mouse{}, instead: rpc.Ping{}}},
		{step: "state", fault: faultyGame{broken: rpc.Set{}, instead: rpc.Ping{}}},
		{step: "text", fault: faultyGame{broken: rpc.Text{}, instead: rpc.Ping{}}},
		{step: "picture", fault: faultyGame{broken: rpc.Screenshot{}, instead: rpc.Screenshot{Base64: true, Scale: 2}}},
		{step: "repeat", noSeed: true},
		{step: "rewind", fault: faultyGame{broken: rpc.Rewind{}, instead: rpc.Rewind{To: "60"}}},
		{step: "exit", fault: faultyGame{hangsOnExit: true}},
	}
	for _, test := range tests {
		options := session.Options{Realtime: test.realtime, Timeout: testTimeout}
		options.Target = program.Executable
		options.NoSeed = test.noSeed
		_, err := selftest.Run(t.Context(), selftest.Subject{
			Build: func(context.Context) (string, error) { return "", nil },
			Launch: func(ctx context.Context) (selftest.Game, error) {
				game := test.fault
				var err error
				game.Session, err = session.Launch(ctx, options)
				return game, err
			},
		})
		var failed *selftest.StepError
		if !errors.As(err, &failed) || failed.Step != test.step {
			t.Errorf("want the step %s to fail; got %v", test.step, err)
		}
	}
}
