package session

import (
	"context"
	"encoding/json"
	"strconv"

	"github.com/ebipilot/ebipilot/internal/host/owner"
	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// Selector says which game is meant. The zero value means the game on the socket that the
// environment names, or else the only one running.
type Selector = process.Selector

// Wording is how a front end's users launch and pick games, for the advice in messages.
type Wording = process.Wording

// Select returns the selector for a game's name or pid. For "" it is the zero selector.
func Select(nameOrPID string) Selector {
	if pid, err := strconv.Atoi(nameOrPID); err == nil {
		return Selector{PID: pid}
	}
	return Selector{Name: nameOrPID}
}

// AttachOptions say which game to attach to, and how.
type AttachOptions struct {
	Selector
	Calls
	Wording Wording
	// CanSupervise is set if this process is the ebipilot program. A dead game that the session
	// brings back then gets a supervisor and outlives the session. Otherwise the session owns it.
	CanSupervise bool
}

// Attach returns a session with a game that something else has started. That may be a game
// that has ended, which can still give its log and its recording, and be rewound.
func Attach(o AttachOptions) (*Session, error) {
	found, err := process.Find(o.Selector, o.Wording)
	if err != nil {
		return nil, err
	}
	return &Session{calls: o.Calls, found: found, canSupervise: o.CanSupervise}, nil
}

// refresh finds out what has become of the game, and returns its record. If the game has
// been relaunched, later calls go to the new process.
func (s *Session) refresh(ctx context.Context) rundir.Record {
	if !s.Owns() {
		latest := s.foundGame().Latest()
		s.mu.Lock()
		s.found = latest
		s.mu.Unlock()
	}
	record := s.Record()
	if s.isClientBehind(record) {
		s.followOwner(ctx, record.PID)
	}
	return record
}

// isClientBehind reports whether the session has a client that may talk to an earlier process than record's.
func (s *Session) isClientBehind(record rundir.Record) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.client != nil && s.clientPID != record.PID
}

// followOwner moves the session's client to the game's present process, which has this pid.
func (s *Session) followOwner(ctx context.Context, pid int) {
	s.mu.Lock()
	client := s.client
	s.mu.Unlock()
	// A client follows the game after any of the owner's verbs. If this fails, the next call tries again.
	if _, err := client.Do(ctx, catalog.Where{}); err != nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clientPID = pid
}

// askOwner runs a verb that the game's owner answers. If the game has ended and its owner
// with it, it first gives the game a new owner.
func (s *Session) askOwner(ctx context.Context, params rpc.Params) (json.RawMessage, error) {
	if err := s.awaitRelaunch(ctx); err != nil {
		return nil, err
	}
	record := s.refresh(ctx)
	defer s.refresh(ctx)
	if record.End == nil || record.History == "" {
		return s.send(ctx, params)
	}
	if s.canSupervise {
		return owner.ReviveSupervised(ctx, record, params, s.calls.deadline())
	}
	owned, err := s.adopt(record)
	if err != nil {
		return nil, err
	}
	return owned.Do(ctx, params, s.calls.deadline())
}

// adopt makes the session the owner of a game that has ended, unless it is already.
func (s *Session) adopt(ended rundir.Record) (*owner.Game, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, errClosed()
	}
	if s.owned != nil {
		return s.owned, nil
	}
	var err error
	s.owned, err = owner.Adopt(ended)
	return s.owned, err
}
