package session

import (
	"context"
	"encoding/json"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
	"github.com/ebipilot/ebipilot/internal/protocol/gamelog"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// followInterval is how often a followed game is asked for more output.
const followInterval = 50 * time.Millisecond

// LogBatch is some of a game's output.
type LogBatch struct {
	rpc.LogsResult
	// TicksKnown is false for lines that were read after the process had ended, as only it knew their ticks.
	TicksKnown bool
}

// Output returns the game's last lines of output, or the start of the traceback that it died with.
func (s *Session) Output() string { return process.Tail(s.Record().Log) }

// FollowLogs hands over the output of the game's present process as it comes, and returns
// when that process has ended.
func (s *Session) FollowLogs(ctx context.Context, request rpc.Logs, each func(LogBatch) error) error {
	if err := s.awaitProcess(ctx); err != nil {
		return err
	}
	record := s.Record()
	// Held open, the file can be read after the game's owner has removed it.
	file, fileErr := gamelog.Open(record.Log)
	if fileErr == nil {
		defer func() { _ = file.Close() }()
	}
	latest := rpc.LogsResult{Cursor: request.Cursor}
	if record.End != nil {
		latest.Tick = record.End.Tick
	} else if err := s.pollLogs(ctx, record, request, &latest, each); err != nil {
		return err
	}
	if fileErr != nil {
		// A game that was started by hand has no file.
		return nil
	}
	rest, err := readLog(file, latest.Tick, latest.Cursor)
	if err != nil {
		return err
	}
	return each(LogBatch{LogsResult: rest})
}

// pollLogs asks one process for its output until it has ended, and keeps its latest answer.
func (s *Session) pollLogs(
	ctx context.Context, record rundir.Record, request rpc.Logs, latest *rpc.LogsResult, each func(LogBatch) error,
) error {
	// The session's own client would go on to the process that replaces this one.
	client, err := rpc.Dial(record.Socket)
	if err != nil {
		// The process has ended already.
		return nil
	}
	defer func() { _ = client.Close() }()
	client.Deadline = s.calls.deadline()
	if !s.Owns() {
		// This waits for the process to be gone, by when it has printed its last.
		client.Explain = s.foundGame().Explain
	}
	ticker := time.NewTicker(followInterval)
	defer ticker.Stop()
	for {
		request.Cursor = latest.Cursor
		batch, err := rpc.Call(ctx, client, request)
		if err != nil {
			return unlessEnded(err)
		}
		batch.DiskFull = latest.DiskFull || gamelog.MayHaveLostOutput(record.Log)
		hasNews := len(batch.Lines) > 0 || batch.DiskFull != latest.DiskFull
		*latest = batch
		if hasNews {
			if err := each(LogBatch{LogsResult: batch, TicksKnown: true}); err != nil {
				return err
			}
		}
		<-ticker.C
	}
}

func unlessEnded(err error) error {
	kind := rpc.AsError(err, rpc.KindIO).Kind
	if kind == rpc.KindExited || kind == rpc.KindCrashed {
		return nil
	}
	return err
}

// FollowToEnd is FollowLogs through all the processes of a game that the session owns. It
// returns when the game has ended for good, or ctx has.
func (s *Session) FollowToEnd(ctx context.Context, each func(LogBatch) error) error {
	for {
		pid := s.Record().PID
		if err := s.FollowLogs(ctx, rpc.Logs{}, each); err != nil {
			return err
		}
		if !s.owner().AwaitReplacement(ctx, pid) {
			return nil
		}
	}
}

// logs answers the verb, also for a game that has ended.
func (s *Session) logs(ctx context.Context, request rpc.Logs) (json.RawMessage, error) {
	if err := s.awaitProcess(ctx); err != nil {
		return nil, err
	}
	raw, err := s.send(ctx, request)
	if envelope.IsGameLost(err) {
		if record := s.refresh(ctx); record.End != nil {
			return logsOfEnded(record, request)
		}
	}
	if err != nil || !gamelog.MayHaveLostOutput(s.Record().Log) {
		return raw, err
	}
	var result rpc.LogsResult
	if err := json.Unmarshal(raw, &result); err != nil {
		return nil, rpc.AsError(err, rpc.KindMismatch)
	}
	result.DiskFull = true
	return words.JSONOrNil(result), nil
}

// logsOfEnded answers the verb logs from the file of a game that has ended. Its lines have tick 0.
func logsOfEnded(record rundir.Record, request rpc.Logs) (json.RawMessage, error) {
	file, err := gamelog.Open(record.Log)
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	defer func() { _ = file.Close() }()
	result, err := readLog(file, 0, request.Cursor)
	result.Tick = record.End.Tick
	return words.JSONOrNil(result), err
}

// readLog returns a file's lines from a cursor on, all with one tick.
func readLog(file *gamelog.Log, tick, cursor int64) (rpc.LogsResult, error) {
	lines, next, dropped, err := file.Read(tick, 0, cursor)
	if err != nil {
		return rpc.LogsResult{}, rpc.AsError(err, rpc.KindIO)
	}
	result := rpc.LogsResult{Reply: rpc.Reply{Tick: tick}, Cursor: next, Dropped: dropped, Lines: []rpc.LogLine{}}
	result.DiskFull = file.MayHaveLostOutput()
	for _, line := range lines {
		result.Lines = append(result.Lines, rpc.LogLine(line))
	}
	return result, nil
}

// IsPanicLine reports whether a line of a game's output begins a traceback.
func IsPanicLine(line rpc.LogLine) bool { return process.StartsTraceback(line.Text) }
