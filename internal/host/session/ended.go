package session

import (
	"context"

	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// This file is for a session that stays with a game through its crashes, while other commands drive it too.

// EndedForGood is [Session.Ended], except that it passes over a process that is being replaced.
// isForgotten is set once the game has been told to exit, after which nothing can bring it back.
func (s *Session) EndedForGood(ctx context.Context) (how *rpc.Error, isForgotten bool) {
	record := s.refresh(ctx)
	how, asked := s.Ended()
	// A relaunch is announced before the old process is killed, and is over only once there is a new one.
	if record.IsRelaunching() || s.refresh(ctx).PID != record.PID {
		return nil, false
	}
	if s.Owns() {
		return how, asked
	}
	dir, err := rundir.Open()
	return how, err == nil && !dir.Has(record.PID)
}

// Disown puts a shared game whose process has ended on record, as a supervisor does when it leaves. Other commands
// can then read its log and its recording, and bring it back. So can the session, as if it had attached to it.
func (s *Session) Disown() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.owned == nil || s.owned.Record().End == nil {
		return
	}
	record := s.owned.Record()
	s.owned.Close(s.calls.deadline())
	found, err := process.Find(Selector{PID: record.PID}, Wording{})
	if err != nil {
		// It had been told to exit, or the disk is full.
		found = process.Found{Record: record}
	}
	s.found = found
	s.owned = nil
}
