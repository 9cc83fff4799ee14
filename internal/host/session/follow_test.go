package session

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/protocol/transport"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// slowGame is a paused game at tick 1. A step takes it to tick 41, and is never answered.
type slowGame struct {
	session *Session
	tick    atomic.Int64
	// stepping is closed once a step has got to tick 41.
	stepping chan struct{}
}

func startSlowGame(t *testing.T) *slowGame {
	t.Helper()
	dir, err := os.MkdirTemp("", "ep")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	game := &slowGame{session: &Session{}, stepping: make(chan struct{})}
	game.tick.Store(1)
	game.session.found.Socket = filepath.Join(dir, "game")
	t.Cleanup(game.session.Close)
	listener, err := transport.Listen(game.session.found.Socket)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	server := &wire.Server{Handle: func(call wire.Call) (json.RawMessage, *wire.Error) {
		if call.Method == "step" {
			game.tick.Store(41)
			close(game.stepping)
			<-t.Context().Done()
		}
		return fmt.Appendf(nil, `{"tick": %d, "paused": true}`, game.tick.Load()), nil
	}}
	go server.Serve(listener)
	return game
}

// interrupt returns what the board says during the step that work makes, and then the error of cancelling it.
func (g *slowGame) interrupt(t *testing.T, work func(context.Context) error) (string, *rpc.Error) {
	t.Helper()
	var board progress.Board
	ctx, cancel := context.WithCancel(board.Context(t.Context()))
	failed := make(chan error)
	go func() { failed <- work(ctx) }()
	<-g.stepping
	during := board.Describe(t.Context())
	cancel()
	failure := rpc.AsError(<-failed, rpc.KindRefused)
	if after := board.Describe(t.Context()); after != "" {
		t.Errorf("the board still has %q", after)
	}
	if failure.Kind != rpc.KindInterrupted || failure.Tick != 41 {
		t.Errorf("the error is %#v", failure)
	}
	return during, failure
}

func TestAStepSaysHowFarItGot(t *testing.T) {
	game := startSlowGame(t)
	during, failure := game.interrupt(t, func(ctx context.Context) error {
		_, err := game.session.Perform(ctx, rpc.Step{Ticks: 100})
		return err
	})
	if !strings.HasPrefix(during, "step: tick 41, 40 of 100 ticks") {
		t.Errorf("the progress is %q", during)
	}
	if failure.Message != "interrupted at tick 41, 40 of 100 ticks" {
		t.Errorf("the error is %q", failure)
	}
}

func TestAScriptSaysHowFarItGot(t *testing.T) {
	steps, err := script.Parse("a.json", []byte("{\"commands\": [{\"ping\": {}},\n{\"step\": {\"ticks\": 100}}]}"))
	if err != nil {
		t.Fatal(err)
	}
	game := startSlowGame(t)
	during, failure := game.interrupt(t, func(ctx context.Context) error {
		_, err := game.session.Play(ctx, steps, nil)
		return err
	})
	if !strings.HasPrefix(during, "step 2 (a.json:2): tick 41, 40 of 100 ticks") {
		t.Errorf("the progress is %q", during)
	}
	if failure.Message != "step 2 (a.json:2): interrupted at tick 41, 40 of 100 ticks" {
		t.Errorf("the error is %q", failure)
	}
}
