package diff

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/rpc"
)

// Traces returns on how many ticks the trace files of two runs agree. If they differ, the error is
// an *rpc.Error that says where. run is the second one's number; the first one's is 1.
func (c *Comparison) Traces(firstPath, otherPath string, run int) (ticks int64, err error) {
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

func (c *Comparison) traces(first, other *trace.Reader, run int) (ticks int64, err error) {
	const endedEarly = "run %d ended at tick %d, and the other went on"
	lastTick := int64(0)
	for {
		was, firstEnded, firstErr := nextFrame(first)
		now, otherEnded, otherErr := nextFrame(other)
		switch {
		case firstErr != nil || otherErr != nil:
			return ticks, rpc.AsError(errors.Join(firstErr, otherErr), rpc.KindIO)
		case firstEnded && otherEnded:
			return ticks, nil
		case firstEnded:
			return ticks, divergence(run, lastTick+1, fmt.Sprintf(endedEarly, 1, lastTick))
		case otherEnded:
			return ticks, divergence(run, lastTick+1, fmt.Sprintf(endedEarly, run, lastTick))
		case was.Tick != now.Tick:
			return ticks, divergence(run, lastTick+1, fmt.Sprintf(
				"after tick %d, run 1 went on at tick %d and run %d at tick %d", lastTick, was.Tick, run, now.Tick))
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

func (c *Comparison) frames(was, now trace.Frame, run int) error {
	changes, err := c.stateChanges(was, now)
	if err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	var lines []string
	for _, change := range changes {
		line := fmt.Sprintf("%s is %s in run 1 and %s in run %d", change.Path, change.Was, change.Now, run)
		lines = append(lines, line)
	}
	if line := pictureChange(was, now, run); line != "" {
		lines = append(lines, line)
	}
	if lines == nil {
		return nil
	}
	e := divergence(run, was.Tick, lines...)
	if len(changes) > 0 {
		first := changes[0]
		e.Expected = fmt.Sprintf("%s == %s", first.Path, first.Was)
		e.Actual = fmt.Sprintf("%s was %s", first.Path, first.Now)
	}
	return e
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

// pictureChange says how two frames' pictures differ, or returns "" if they do not.
func pictureChange(was, now trace.Frame, run int) string {
	if len(was.Rows) != len(now.Rows) || len(was.Columns) != len(now.Columns) {
		return fmt.Sprintf("the picture is %dx%d in run 1 and %dx%d in run %d",
			len(was.Columns), len(was.Rows), len(now.Columns), len(now.Rows), run)
	}
	if slices.Equal(was.Rows, now.Rows) {
		return ""
	}
	left, right := differingSpan(was.Columns, now.Columns)
	top, bottom := differingSpan(was.Rows, now.Rows)
	return fmt.Sprintf("pixels differ in the %dx%d box at %d,%d", right-left, bottom-top, left, top)
}

// differingSpan returns the first index at which two lists differ, and the one after the last.
func differingSpan(a, b []uint32) (from, to int) {
	to = len(a)
	for to > 0 && a[to-1] == b[to-1] {
		to--
	}
	for from < to && a[from] == b[from] {
		from++
	}
	return from, to
}

func divergence(run int, tick int64, lines ...string) *rpc.Error {
	e := rpc.Errorf(rpc.KindExpectation, "run %d first differs from run 1 at tick %d:\n  %s",
		run, tick, strings.Join(lines, "\n  "))
	e.Tick = tick
	return e
}
