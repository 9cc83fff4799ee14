// Package verify compares the traces of two runs of a game.
package verify

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/statediff"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/rpc"
)

// Files is Compare for two files.
func Files(first, other string, run int) (ticks int64, err error) {
	var traces []io.Reader
	for _, path := range []string{first, other} {
		file, err := os.Open(path)
		if err != nil {
			return 0, rpc.AsError(err, rpc.KindIO)
		}
		defer func() { _ = file.Close() }()
		traces = append(traces, file)
	}
	if ticks, err = Compare(traces[0], traces[1], run); err == nil && ticks == 0 {
		err = rpc.Errorf(rpc.KindMismatch, `the game was built with a release of ebipilot that cannot be verified; update it, or run "ebipilot patch" again`)
	}
	return ticks, err
}

// Compare returns how many ticks two traces agree on. If they part, the error is
// an *rpc.Error that says where. run is the second one's number; the first's is 1.
func Compare(first, other io.Reader, run int) (ticks int64, err error) {
	a, b := trace.NewReader(first), trace.NewReader(other)
	for last := int64(0); ; ticks++ {
		was, errA := a.Next()
		now, errB := b.Next()
		switch endA, endB := ended(errA), ended(errB); {
		case errA != nil && !endA, errB != nil && !endB:
			return ticks, rpc.AsError(errors.Join(errA, errB), rpc.KindIO)
		case endA && endB:
			return ticks, nil
		case endA || endB:
			short := map[bool]int{true: 1, false: run}[endA]
			return ticks, parted(run, last+1, fmt.Sprintf("run %d ended at tick %d, and the other went on", short, last))
		case was.Tick != now.Tick:
			return ticks, parted(run, last+1, fmt.Sprintf("after tick %d, run 1 went on at tick %d and run %d at tick %d", last, was.Tick, run, now.Tick))
		}
		if err := compareFrames(was, now, run); err != nil {
			return ticks, err
		}
		last = was.Tick
	}
}

// ended also counts a last frame that a kill has cut short.
func ended(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

func compareFrames(was, now trace.Frame, run int) error {
	var lines []string
	var first rpc.Change
	if !bytes.Equal(was.Packed, now.Packed) {
		a, errA := was.State()
		b, errB := now.State()
		if err := errors.Join(errA, errB); err != nil {
			return rpc.AsError(err, rpc.KindIO)
		}
		for i, c := range statediff.Changes(a, b, statediff.Shown) {
			if i == 0 {
				first = c
			}
			lines = append(lines, fmt.Sprintf("%s is %s in run 1 and %s in run %d", c.Path, c.Was, c.Now, run))
		}
	}
	if len(was.Rows) != len(now.Rows) || len(was.Columns) != len(now.Columns) {
		lines = append(lines, fmt.Sprintf("the picture is %dx%d in run 1 and %dx%d in run %d", len(was.Columns), len(was.Rows), len(now.Columns), len(now.Rows), run))
	} else if !slices.Equal(was.Rows, now.Rows) {
		var box image.Rectangle
		box.Min.X, box.Max.X = span(was.Columns, now.Columns)
		box.Min.Y, box.Max.Y = span(was.Rows, now.Rows)
		lines = append(lines, fmt.Sprintf("pixels differ in the %dx%d box at %d,%d", box.Dx(), box.Dy(), box.Min.X, box.Min.Y))
	}
	if lines == nil {
		return nil
	}
	e := parted(run, was.Tick, lines...)
	if first.Was != nil {
		e.Expected, e.Actual = fmt.Sprintf("%s == %s", first.Path, first.Was), fmt.Sprintf("%s was %s", first.Path, first.Now)
	}
	return e
}

// span returns the first place where two lists differ, and the one after the last.
func span(a, b []uint32) (from, to int) {
	for to = len(a); to > 0 && a[to-1] == b[to-1]; {
		to--
	}
	for from < to && a[from] == b[from] {
		from++
	}
	return from, to
}

func parted(run int, tick int64, lines ...string) *rpc.Error {
	return &rpc.Error{
		Kind: rpc.KindExpectation, Tick: tick,
		Message: fmt.Sprintf("run %d first differs from run 1 at tick %d:\n  %s", run, tick, strings.Join(lines, "\n  ")),
	}
}
