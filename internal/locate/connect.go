package locate

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/ingame/realtime"
	"github.com/ebipilot/ebipilot/internal/ingame/rundir"
	"github.com/ebipilot/ebipilot/internal/proc"
	"github.com/ebipilot/ebipilot/rpc"
)

// Connect returns a client for g, or says how g ended.
func (g Game) Connect(deadline time.Duration) (*rpc.Client, error) {
	if g.End != nil {
		return nil, Obituary(g.Record)
	}
	explain := func(e *rpc.Error) *rpc.Error {
		ended := g.settled()
		if ended.End == nil {
			return e
		}
		obituary := Obituary(ended.Record)
		obituary.Tick = e.Tick
		return obituary
	}
	c, err := rpc.Dial(g.Socket)
	if err != nil {
		return nil, explain(rpc.AsError(err, rpc.KindNoGame))
	}
	c.Deadline, c.Explain, c.Owner = deadline, explain, g.Control
	return c, nil
}

// Exit ends g, by force if its process does not answer, and returns once no
// trace of it is left. For a game that had ended, it returns how and forgets it.
func (g Game) Exit(ctx context.Context, deadline time.Duration) (json.RawMessage, error) {
	c, err := g.Connect(deadline)
	if err != nil {
		if g.End != nil {
			g.dir.Forget(g.Record)
		}
		return nil, err
	}
	defer func() { _ = c.Close() }()
	result, err := c.Do(ctx, rpc.Exit{})
	if err != nil && g.PID != 0 && rpc.AsError(err, rpc.KindNoGame).Kind == rpc.KindStalled {
		proc.Kill(g.PID)
		realtime.Poll(ownerPatience, time.Millisecond, func() bool { return !rundir.Listening(g.Socket) })
		result, err = json.Marshal(rpc.ExitResult{Ack: rpc.Ack{Success: true}, PID: g.PID})
	}
	if err == nil && g.PID != 0 && g.Owner != rundir.OwnerTest {
		g.dir.Forget(g.settled().Record)
	}
	return result, err
}

// Obituary says how a game's process ended, with its last output.
func Obituary(r rundir.Record) *rpc.Error {
	e := &rpc.Error{Kind: rpc.KindExited, Output: Tail(r.Log)}
	if r.End.Failed {
		e.Kind = rpc.KindCrashed
	}
	switch {
	case r.End.Cause != "":
		e.Message = fmt.Sprintf("%s (pid %d, %s)", r.End.Cause, r.PID, r.End.Status)
	case r.End.Failed:
		e.Message = fmt.Sprintf("the game died (pid %d, %s)", r.PID, r.End.Status)
	default:
		e.Message = fmt.Sprintf("the game exited (pid %d, %s)", r.PID, r.End.Status)
	}
	return e
}

const (
	tailLines = 30
	tailBytes = 256 << 10
	lineRunes = 500
)

// Tail returns the last lines of a log. If the process died with a traceback,
// it returns the start of that instead, where the cause is.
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
	for i := len(lines) - 1; i >= 0; i-- {
		if strings.HasPrefix(lines[i], "panic: ") || strings.HasPrefix(lines[i], "fatal error: ") {
			start = min(start, max(0, i-5))
			break
		}
	}
	lines = lines[start:min(start+tailLines, len(lines))]
	for i, line := range lines {
		if runes := []rune(line); len(runes) > lineRunes {
			lines[i] = string(runes[:lineRunes]) + "…"
		}
	}
	return strings.Join(lines, "\n")
}
