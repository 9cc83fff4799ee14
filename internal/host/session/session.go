package session

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/owner"
	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// Session drives one game, through all the processes that a reset, a rewind or a reload
// gives it. Any goroutine may use it. It must be closed.
type Session struct {
	calls        Calls
	canSupervise bool
	// pacesScripts is true if the game is paused, but is to play scripts in real time.
	pacesScripts bool
	// playsOnce is true if nothing but one script, and the evidence of its failure, will look at the game.
	playsOnce bool

	mu sync.Mutex
	// owned is nil if the game is someone else's, and found then describes it.
	owned *owner.Game
	found process.Found
	// client is nil until a call has needed it.
	client *rpc.Client
	// clientPID is the process that client is known to talk to.
	clientPID int
	closed    bool
	// lastWork is the last call of Perform or Play, until Advice has been given on it.
	lastWork work
}

func errClosed() error { return rpc.Errorf(rpc.KindUsage, "the session with the game is closed") }

// Call runs a verb and returns its result.
func Call[R any](ctx context.Context, s *Session, request rpc.Request[R]) (R, error) {
	return decode[R](s.Do(ctx, request))
}

func decode[R any](raw json.RawMessage, err error) (R, error) {
	var result R
	if err != nil {
		return result, err
	}
	if err := json.Unmarshal(raw, &result); err != nil {
		return result, rpc.Errorf(rpc.KindMismatch, "the game's answer makes no sense: %v", err)
	}
	return result, nil
}

// Do is [Call] for a verb that is known only at run time. Unlike a plain client, it also
// answers the verbs that make sense for a game whose process has ended, and waits for a
// relaunch that is under way.
func (s *Session) Do(ctx context.Context, params rpc.Params) (json.RawMessage, error) {
	params, err := s.configured(params)
	if err != nil {
		return nil, err
	}
	if restart, ok := params.(rpc.Restart); ok {
		return s.reset(ctx, restart)
	}
	if catalog.IsForOwner(params) {
		return s.askOwner(ctx, params)
	}
	switch p := params.(type) {
	case rpc.Exit:
		if !s.Owns() {
			return s.exit(ctx)
		}
	case rpc.Status:
		return s.status(ctx)
	case rpc.Logs:
		return s.logs(ctx, p)
	case rpc.Perf:
		if p.Ticks > 0 {
			return s.profiledPerf(ctx, p)
		}
	}
	if err := s.awaitRelaunch(ctx); err != nil {
		return nil, err
	}
	result, err := s.send(ctx, params)
	if !envelope.IsGameLost(err) {
		return result, err
	}
	record := s.refresh(ctx)
	frames, isFrames := params.(rpc.Frames)
	if isFrames && frames.Action == "save" && record.End != nil && record.History != "" {
		return s.lastFrames(ctx, frames)
	}
	return nil, err
}

func (s *Session) send(ctx context.Context, params rpc.Params) (json.RawMessage, error) {
	client, err := s.connect()
	if err != nil {
		return nil, err
	}
	return client.Do(ctx, params)
}

// Client returns the session's connection to the game, or says how the game has ended.
// The session closes it.
func (s *Session) Client() (*rpc.Client, error) {
	if !s.Owns() {
		// The game may have been found between two of its processes.
		if err := s.awaitRelaunch(context.Background()); err != nil {
			return nil, err
		}
	}
	return s.connect()
}

// connect returns the session's client, which it makes on first use.
func (s *Session) connect() (*rpc.Client, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, errClosed()
	}
	if s.client != nil {
		return s.client, nil
	}
	connect := s.found.Connect
	record := s.found.Record
	if s.owned != nil {
		connect = s.owned.Connect
		record = s.owned.Record()
	}
	client, err := connect(s.calls.deadline())
	if err != nil {
		return nil, err
	}
	client.Owner = record.Control
	client.Explain = s.explain
	client.NoRecord = s.calls.NoRecord
	s.client = client
	s.clientPID = record.PID
	return client, nil
}

// explain replaces the error for a game that has gone away with how its process ended.
func (s *Session) explain(e *rpc.Error) *rpc.Error {
	if owned := s.owner(); owned != nil {
		return owned.Explain(e)
	}
	return s.foundGame().Explain(e)
}

// SetDeadline changes how long a call may go with no tick passing. No call may be under way.
func (s *Session) SetDeadline(deadline time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls.Deadline = deadline
	if s.client != nil {
		s.client.Deadline = deadline
	}
}

func (s *Session) owner() *owner.Game {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.owned
}

func (s *Session) foundGame() process.Found {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.found
}

// Owns reports whether the game ends when the session is closed.
func (s *Session) Owns() bool { return s.owner() != nil }

// Record describes the game's process, as the session last knew it. For a game that is
// known only by its socket, it has nothing else.
func (s *Session) Record() rundir.Record {
	if owned := s.owner(); owned != nil {
		return owned.Record()
	}
	return s.foundGame().Record
}

// Launched describes a game that the session has launched.
func (s *Session) Launched() Launched { return s.owner().Launched() }

// Seed returns the seed of a game that the session owns, or nil if it has none.
func (s *Session) Seed() *int64 {
	if owned := s.owner(); owned != nil {
		return owned.Seed()
	}
	return nil
}

// Ended says how the game ended, and whether a client had asked it to. The error is nil
// if the game is still there. Call it before Close.
func (s *Session) Ended() (how *rpc.Error, asked bool) {
	if owned := s.owner(); owned != nil {
		return owned.Ended()
	}
	// An owner keeps a record only of a game that has ended unasked.
	if record := s.refresh(context.Background()); record.End != nil {
		return process.ExitError(record), false
	}
	return nil, false
}

// Stop asks a game that the session owns to exit, and kills it if that does not work.
// The game's files stay until Close. Someone else's game is left alone.
func (s *Session) Stop() {
	if owned := s.owner(); owned != nil {
		owned.Stop(s.calls.deadline())
	}
}

// Kill is Stop with no chance for the game to save anything.
func (s *Session) Kill() {
	if owned := s.owner(); owned != nil {
		owned.Kill()
	}
}

// Close hangs up for good. It also ends a game that the session owns, and removes its files.
func (s *Session) Close() { s.CloseWithin(s.calls.deadline()) }

// CloseWithin is Close with another limit on how long the game has to exit.
func (s *Session) CloseWithin(deadline time.Duration) {
	s.mu.Lock()
	wasClosed := s.closed
	s.closed = true
	client := s.client
	owned := s.owned
	s.mu.Unlock()
	if wasClosed {
		return
	}
	if client != nil {
		_ = client.Close()
	}
	if owned != nil {
		owned.Close(deadline)
	}
}
