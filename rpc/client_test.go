package rpc_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/transport"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
	"github.com/ebipilot/ebipilot/rpc"
)

// fakeGame answers every call at once, except "step", which it never answers.
type fakeGame struct {
	socket string
	calls  atomic.Int64
	// stepping gets a value when a step has arrived.
	stepping chan struct{}
}

func startFakeGame(t *testing.T) *fakeGame {
	t.Helper()
	dir, err := os.MkdirTemp("", "ep")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	game := &fakeGame{socket: filepath.Join(dir, "game"), stepping: make(chan struct{}, 1)}
	listener, err := transport.Listen(game.socket)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	server := &wire.Server{Handle: func(call wire.Call) (json.RawMessage, *wire.Error) {
		game.calls.Add(1)
		if call.Method == "step" {
			game.stepping <- struct{}{}
			<-t.Context().Done()
		}
		return json.RawMessage(`{"tick": 7}`), nil
	}}
	go server.Serve(listener)
	return game
}

func (g *fakeGame) dial(t *testing.T) *rpc.Client {
	t.Helper()
	client, err := rpc.Dial(g.socket)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func wantKind(t *testing.T, err error, kind rpc.Kind) {
	t.Helper()
	var failure *rpc.Error
	if !errors.As(err, &failure) || failure.Kind != kind {
		t.Errorf("got %#v, want an error of kind %s", err, kind)
	}
}

func TestCloseIsFinal(t *testing.T) {
	game := startFakeGame(t)
	client := game.dial(t)
	client.Owner = game.socket
	if reply, err := rpc.Call(t.Context(), client, rpc.Ping{}); err != nil || reply.Tick != 7 {
		t.Fatalf("got %+v, %v", reply, err)
	}
	if err := errors.Join(client.Close(), client.Close()); err != nil {
		t.Fatal(err)
	}
	for _, params := range []rpc.Params{rpc.Ping{}, rpc.Restart{}} {
		_, err := client.Do(t.Context(), params)
		wantKind(t, err, rpc.KindUsage)
	}
	if calls := game.calls.Load(); calls != 1 {
		t.Errorf("the game got %d calls, want 1", calls)
	}
}

func TestCloseEndsACallThatIsUnderWay(t *testing.T) {
	game := startFakeGame(t)
	client := game.dial(t)
	go func() {
		<-game.stepping
		_ = client.Close()
	}()
	_, err := client.Do(t.Context(), rpc.Step{})
	wantKind(t, err, rpc.KindInterrupted)
}

func TestCancellingACallLeavesTheClientUsable(t *testing.T) {
	game := startFakeGame(t)
	client := game.dial(t)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-game.stepping
		cancel()
	}()
	_, err := client.Do(ctx, rpc.Step{})
	wantKind(t, err, rpc.KindInterrupted)

	// A call that is cancelled already is not even sent.
	_, err = client.Do(ctx, rpc.Ping{})
	wantKind(t, err, rpc.KindInterrupted)
	if _, err := client.Do(t.Context(), rpc.Ping{}); err != nil || game.calls.Load() != 2 {
		t.Errorf("got %v after %d calls, want no error after 2", err, game.calls.Load())
	}
}
