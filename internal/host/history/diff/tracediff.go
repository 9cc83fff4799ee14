package diff

import (
	"bytes"
	"errors"
	"io"
	"os"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/rpc"
)

// Traces returns on how many ticks the trace files of two runs agree. If they differ, the error is
// an *rpc.Error that says where. run is the second one. If it is without Draw, only states are compared.
func (c *Comparison) Traces(firstPath, otherPath string, run Run) (ticks int64, err error) {
	first, err := os.Open(firstPath)
	if err != nil {
		return 0, rpc.AsError(err, rpc.KindIO)
	}
	defer func() { _ = first.Close() }()
	other, err := os.Open(otherPath)
	if err != nil {
		return 0, rpc.AsError(err, rpc.KindIO)
	}
	defer func() { _ = other.Close() }()

	ticks, err = c.traces(trace.NewReader(first), trace.NewReader(other), run)
	if err == nil && ticks == 0 {
		return 0, rpc.Errorf(rpc.KindMismatch,
			`the game was built with a release of ebipilot that cannot be verified; update it, or run "ebipilot patch" again`)
	}
	return ticks, err
}

func (c *Comparison) traces(first, other *trace.Reader, run Run) (ticks int64, err error) {
	lastTick := int64(0)
	parting := func(stopped Run, stop trace.Stop) error {
		parting := &Parting{Stopped: stopped, Stop: stop, After: lastTick}
		return Difference{Run: run, Tick: lastTick + 1, Parting: parting}.Failure()
	}
	for {
		was, firstEnded, firstErr := nextFrame(first)
		now, otherEnded, otherErr := nextFrame(other)
		switch {
		case firstErr != nil || otherErr != nil:
			return ticks, rpc.AsError(errors.Join(firstErr, otherErr), rpc.KindIO)
		case firstEnded && otherEnded:
			return ticks, nil
		case firstEnded:
			return ticks, parting(Run{Number: 1}, trace.AfterScript)
		case otherEnded:
			return ticks, parting(run, trace.AfterScript)
		case was.Tick < now.Tick:
			// Only a relaunch takes a run back to an earlier tick.
			return ticks, parting(Run{Number: 1}, trace.BeforeLeaving)
		case now.Tick < was.Tick:
			return ticks, parting(run, trace.BeforeLeaving)
		}
		if err := c.frames(was, now, run); err != nil {
			return ticks, err
		}
		lastTick = was.Tick
		ticks++
		c.unread = statetree.MergeUnread(c.unread, was.Unread)
		c.unread = statetree.MergeUnread(c.unread, now.Unread)
	}
}

// nextFrame also takes a last frame that a kill has cut short for the end.
func nextFrame(reader *trace.Reader) (frame trace.Frame, ended bool, err error) {
	frame, err = reader.Next()
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return frame, true, nil
	}
	return frame, false, err
}

func (c *Comparison) frames(was, now trace.Frame, run Run) error {
	changes, err := c.stateChanges(was, now)
	if err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	difference := Difference{Run: run, Tick: was.Tick, Changes: changes}
	if !run.WithoutDraw {
		difference.Pixels = [2]trace.Pixels{was.Pixels, now.Pixels}
	}
	if difference.Found() {
		return difference.Failure()
	}
	return nil
}

func (c *Comparison) stateChanges(was, now trace.Frame) ([]rpc.Change, error) {
	if bytes.Equal(was.Packed, now.Packed) && c.CheckScope() == nil {
		return nil, nil
	}
	oldState, err := was.State()
	if err != nil {
		return nil, err
	}
	newState, err := now.State()
	if err != nil {
		return nil, err
	}
	return c.changes(oldState, newState), nil
}
