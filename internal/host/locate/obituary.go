package locate

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Obituary says how a game's process ended, with its last output.
func Obituary(r rundir.Record) *rpc.Error {
	e := &rpc.Error{Kind: rpc.KindExited, Tick: r.End.Tick, Output: Tail(r.Log)}
	if r.End.Failed {
		e.Kind = rpc.KindCrashed
	}
	switch {
	case RaceReport(e) != "":
		e.Message = fmt.Sprintf("the race detector found a data race (pid %d, %s)", r.PID, r.End.Status)
	case r.End.Cause != "":
		e.Message = fmt.Sprintf("%s (pid %d, %s)", r.End.Cause, r.PID, r.End.Status)
	case r.End.Failed:
		e.Message = fmt.Sprintf("the game died (pid %d, %s)", r.PID, r.End.Status)
	default:
		e.Message = fmt.Sprintf("the game exited (pid %d, %s)", r.PID, r.End.Status)
	}
	return e
}

// raceWarning is the line that begins a report of the race detector.
const raceWarning = "WARNING: DATA RACE"

// RaceReport returns what the race detector said of a game that it has ended, if it has. e may be nil.
func RaceReport(e *rpc.Error) string {
	if e == nil || e.Kind != rpc.KindCrashed {
		return ""
	}
	_, report, _ := strings.Cut("\n"+e.Output, "\n"+raceWarning+"\n")
	return report
}

const (
	tailLines = 30
	raceLines = 120 // A race has two stacks, and each may go down through the engine.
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
	start, most := max(0, len(lines)-tailLines), tailLines
	for i := len(lines) - 1; i >= 0; i-- {
		if strings.HasPrefix(lines[i], "panic: ") || strings.HasPrefix(lines[i], "fatal error: ") || lines[i] == raceWarning {
			start = min(start, max(0, i-5))
			if lines[i] == raceWarning {
				most = raceLines
			}
			break
		}
	}
	lines = lines[start:min(start+most, len(lines))]
	for i, line := range lines {
		lines[i] = words.Clip(line, lineRunes)
	}
	return strings.Join(lines, "\n")
}
