package session

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/ebipilot/ebipilot/internal/host/history"
	"github.com/ebipilot/ebipilot/internal/host/history/why"
	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// Viewer reads a game at the present or at any earlier tick, and leaves it where it is.
// Any goroutine may use it. It must be closed.
type Viewer struct {
	session *Session

	// mu is held for writing while the tick changes, and for reading during a call to the replay.
	mu sync.RWMutex
	// past is nil until the first Seek.
	past     *history.Viewer
	isInPast bool
	closed   bool
}

// NewViewer returns a viewer that is at the present.
func (s *Session) NewViewer() *Viewer { return &Viewer{session: s} }

// Seek goes to a tick. After an error the viewer is at the present.
func (v *Viewer) Seek(ctx context.Context, tick int64) error {
	ctx, end := progress.Begin(ctx, progress.Text(fmt.Sprint("replaying to tick ", tick)))
	defer end()
	v.mu.Lock()
	defer v.mu.Unlock()
	v.isInPast = false
	if v.closed {
		return errClosed()
	}
	if err := v.session.awaitRelaunch(ctx); err != nil {
		return err
	}
	var err error
	if v.past == nil {
		if v.past, err = history.NewViewer(v.session.calls.deadline()); err != nil {
			return err
		}
	}
	var own *process.Snapshots
	if owned := v.session.owner(); owned != nil {
		own = owned.Snapshots()
	}
	err = v.past.Seek(ctx, v.session.Record(), own, tick)
	v.isInPast = err == nil
	return err
}

// ToPresent goes back to the game itself.
func (v *Viewer) ToPresent() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.isInPast = false
	if v.past != nil {
		v.past.Rest()
	}
}

// Do runs a verb at the viewer's tick. In the past, that must be one that changes nothing.
func (v *Viewer) Do(ctx context.Context, params rpc.Params) (json.RawMessage, error) {
	v.mu.RLock()
	unlock := sync.OnceFunc(v.mu.RUnlock)
	defer unlock()
	if !v.isInPast {
		unlock()
		return v.session.Do(ctx, params)
	}
	if !catalog.Of(params).ReadOnly {
		return nil, rpc.Errorf(rpc.KindRefused, "an earlier tick can only be looked at; rewind to it first")
	}
	p, isWhy := params.(rpc.Why)
	if !isWhy {
		return v.past.Client().Do(ctx, params)
	}
	question, err := why.Ask(ctx, v.past.Client(), p)
	if err != nil {
		return nil, err
	}
	run := v.past.Run()
	// The answer has replays of its own, and may take long.
	unlock()
	answer, err := question.Answer(ctx, run, v.session.calls.deadline())
	if err != nil {
		return nil, err
	}
	return json.Marshal(answer)
}

// Close ends the viewer's processes, and leaves the session open.
func (v *Viewer) Close() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.past != nil {
		v.past.Close()
	}
	v.past = nil
	v.isInPast = false
	v.closed = true
}
