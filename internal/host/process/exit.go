package process

import (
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
	if end.Failed {
		e.Kind = rpc.KindCrashed
	}
	e.Message = fmt.Sprintf("%s (pid %d, %s)", accountOf(end, e.Cause), record.PID, end.Status)
	return e
}

// accountOf says what happened to a game, and when.
func accountOf(end rundir.End, cause *rpc.Cause) string {
	when := ""
	if end.Tick > 0 {
		when = fmt.Sprint(" at tick ", end.Tick)
	}
	switch {
	case cause.Kind == rpc.CauseRace:
		return "the race detector found a data race" + when
	case signalHeader.MatchString(cause.Stack):
		return "the game died" + when + " with " + cause.Message
	case end.Message != "":
		return end.Message
	case end.Failed:
		return "the game died" + when
	default:
		return "the game exited" + when
	}
}

// logTimestamp is what package log puts before a line.
var logTimestamp = regexp.MustCompile(`^[\d/:. ]+`)

// causeOf works out why a process ended, from its exit status and its last output.
func causeOf(end rundir.End, output string) *rpc.Cause {
	var cause rpc.Cause
	race := raceReport(output)
	traceback := tracebackIn(output)
	signal := signalReport(output)
	switch {
	case end.Failed && race != "":
		cause = rpc.Cause{Kind: rpc.CauseRace, Message: "data race", Stack: race, Place: racingPlace(race)}
	case end.Failed && signal != "":
		message, _, _ := strings.Cut(signal, "\n")
		cause = rpc.Cause{Kind: rpc.CausePanic, Message: message, Stack: signal, Place: placeOf(signal)}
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
	// signalBytes is more, as the report of a signal lists every goroutine.
	signalBytes = 8 << 20
	lineRunes   = 500
)

// Tail returns the last lines of a log. If the process died with a traceback, or the
// report of a race or a signal, it returns the start of that instead, where the cause is.
func Tail(path string) string {
	lines := lastLines(path, tailBytes)
	if registerLine.MatchString(lines[len(lines)-1]) {
		lines = lastLines(path, signalBytes)
	}

	start := max(0, len(lines)-tailLines)
	count := tailLines
	for i, line := range slices.Backward(lines) {
		if line == raceWarning {
			count = raceLines
		}
		if line == raceWarning || StartsTraceback(line) || startsSignalReport(lines[i:]) {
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

// lastLines returns the lines in the last size bytes of a file. A file that cannot be read has one empty line.
func lastLines(path string, size int64) []string {
	file, err := os.Open(path)
	if err != nil {
		return []string{""}
	}
	defer func() { _ = file.Close() }()
	_, _ = file.Seek(-size, io.SeekEnd) // A shorter file is read whole.
	data, _ := io.ReadAll(io.LimitReader(file, size))
	return strings.Split(strings.TrimRight(string(data), "\n"), "\n")
}
