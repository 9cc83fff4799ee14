package session

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// This file has what a session does while a reset, a rewind or a reload is under way.

// relaunchInterval is how often a waiting call looks whether a relaunch has got far enough.
const relaunchInterval = 10 * time.Millisecond

// awaitRelaunch returns once no relaunch is under way, so that no call sees a game that is
// partway through its replay. The owner gives up on a replay that stalls.
func (s *Session) awaitRelaunch(ctx context.Context) error {
	return s.awaitRelaunchOr(ctx, func(rundir.Record) bool { return false })
}

// awaitProcess is awaitRelaunch for a call that a process may answer during its replay.
func (s *Session) awaitProcess(ctx context.Context) error {
	return s.awaitRelaunchOr(ctx, func(record rundir.Record) bool { return rundir.Listening(record.Socket) })
}

// awaitRelaunchOr also moves the session on to the game's present process.
func (s *Session) awaitRelaunchOr(ctx context.Context, isEnough func(rundir.Record) bool) error {
	if s.isCurrent() {
		return nil
	}
	for {
		// What is read after the relaunch has ended is final, so this is the order to look in.
		isOver := !s.Record().IsRelaunching()
		record := s.refresh(ctx)
		if isOver && !record.IsRelaunching() || isEnough(record) {
			return nil
		}
		select {
		case <-ctx.Done():
			return rpc.Errorf(rpc.KindInterrupted, "%s while waiting for the game's relaunch", realtime.Interruption(ctx))
		case <-time.After(relaunchInterval):
		}
	}
}

// isCurrent is a cheap check that no relaunch is under way, or has left the session behind.
func (s *Session) isCurrent() bool {
	record := s.Record()
	if s.isClientBehind(record) {
		return false
	}
	if s.Owns() {
		return !record.IsRelaunching()
	}
	return s.foundGame().IsCurrent()
}

// reset answers the verb, and fails if the new process has not got the seed that was asked for. Only
// that process can tell, since the one before may have been another build, or launched without a seed.
func (s *Session) reset(ctx context.Context, p rpc.Restart) (json.RawMessage, error) {
	raw, err := s.askOwner(ctx, p)
	if err != nil || p.Seed == nil {
		return raw, err
	}
	var result rpc.Relaunched
	if err := json.Unmarshal(raw, &result); err != nil {
		return nil, rpc.AsError(err, rpc.KindMismatch)
	}
	if result.Seed == nil {
		return nil, errCannotSeed(fmt.Sprintf("the game has restarted without a seed (pid %d): it", result.PID))
	}
	return raw, nil
}

// status answers the verb. A process that is replaying takes itself for a paused game.
func (s *Session) status(ctx context.Context) (json.RawMessage, error) {
	if err := s.awaitProcess(ctx); err != nil {
		return nil, err
	}
	wasRelaunching := s.Record().IsRelaunching()
	raw, err := s.send(ctx, rpc.Status{})
	if err != nil || !wasRelaunching {
		return raw, err
	}
	var status rpc.StatusResult
	if err := json.Unmarshal(raw, &status); err != nil {
		return nil, rpc.AsError(err, rpc.KindMismatch)
	}
	return words.JSONOrNil(duringRelaunch(status)), nil
}

// duringRelaunch corrects the status that a process has given during a relaunch.
func duringRelaunch(status rpc.StatusResult) rpc.StatusResult {
	if status.Phase == rpc.Paused || status.Phase == rpc.Running {
		status.Phase = rpc.Relaunching
		status.Paused = false
	}
	return status
}

// exit ends a game that is someone else's, without waiting for a replay to finish.
func (s *Session) exit(ctx context.Context) (json.RawMessage, error) {
	for {
		if err := s.awaitProcess(ctx); err != nil {
			return nil, err
		}
		ending := s.refresh(ctx)
		result, exitErr := s.foundGame().Exit(ctx, s.calls.deadline())
		// If that was the process that a relaunch was about to kill, another takes its place.
		if err := s.awaitProcess(ctx); err != nil {
			return nil, err
		}
		if s.Record().PID == ending.PID {
			return result, exitErr
		}
	}
}
