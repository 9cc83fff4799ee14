package process

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// ExitError says how a game's process ended, with its last output. The record must have an End.
func ExitError(record rundir.Record) *rpc.Error {
	end := *record.End
	output := Tail(record.Log)
	e := &rpc.Error{Kind: rpc.KindExited, Tick: end.Tick, Output: output, Cause: causeOf(end, output)}
	account := cmp.Or(end.Message, "the game exited")
	if end.Failed {
		e.Kind = rpc.KindCrashed
		account = cmp.Or(end.Message, "the game died")
	}
	if e.Cause.Kind == rpc.CauseRace {
		account = "the race detector found a data race"
	}
	e.Message = fmt.Sprintf("%s (pid %d, %s)", account, record.PID, end.Status)
	return e
}

// logTimestamp is what package log puts before a line.
var logTimestamp = regexp.MustCompile(`^[\d/:. ]+`)

// causeOf works out why a process ended, from its exit status and its last output.
func causeOf(end rundir.End, output string) *rpc.Cause {
	var cause rpc.Cause
	race := raceReport(output)
	traceback := tracebackIn(output)
	switch {
	case end.Failed && race != "":
		cause = rpc.Cause{Kind: rpc.CauseRace, Message: "data race", Stack: race, Place: racingPlace(race)}
	case end.Failed && traceback != "":
		message, _, _ := strings.Cut(strings.TrimPrefix(traceback, panicPrefix), "\n\n")
		cause = rpc.Cause{Kind: rpc.CausePanic, Message: message, Stack: traceback, Place: placeOf(traceback)}
	case end.RunGame != nil:
		cause = *end.RunGame
	default:
		// What the game printed last is most likely why.
		lastLine := output[strings.LastIndex(output, "\n")+1:]
		cause = rpc.Cause{Kind: rpc.CauseExit, Message: logTimestamp.ReplaceAllString(lastLine, "")}
	}
	cause.Status = end.Status
	cause.Tick = end.Tick
	return &cause
}

// These bound what Tail returns.
const (
	tailLines = 30
	// raceLines is more, as a race has two stacks and each may go down through the engine.
	raceLines = 120
	// leadLines is how many lines before a traceback are kept.
	leadLines = 5
	tailBytes = 256 << 10
	lineRunes = 500
)

// Tail returns the last lines of a log. If the process died with a traceback or
// a race's report, it returns the start of that instead, where the cause is.
func Tail(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	_, _ = file.Seek(-tailBytes, io.SeekEnd) // A shorter file is read whole.
	data, _ := io.ReadAll(io.LimitReader(file, tailBytes))
	lines := strings.Split(strings.TrimRight(string(data), "\n"), "\n")

	start := max(0, len(lines)-tailLines)
	count := tailLines
	for i, line := range slices.Backward(lines) {
		if line == raceWarning {
			count = raceLines
		}
		if line == raceWarning || StartsTraceback(line) {
			start = min(start, max(0, i-leadLines))
			break
		}
	}
	lines = lines[start:min(start+count, len(lines))]
	for i, line := range lines {
		lines[i] = words.Clip(line, lineRunes)
	}
	return strings.Join(lines, "\n")
}
