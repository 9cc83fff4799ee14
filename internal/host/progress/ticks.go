package progress

import (
	"context"
	"fmt"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// askTimeout is how long a process has to say how far it has got.
	askTimeout = time.Second
	// rateAfter is how long ticks must have run for their rate to mean something.
	rateAfter = time.Second
)

// Ask makes a call on a connection of its own, so that it neither waits for the call under way nor
// disturbs it. ok is false if no answer comes soon.
func Ask[R any](ctx context.Context, socket string, request rpc.Request[R]) (result R, ok bool) {
	client, err := rpc.Dial(socket)
	if err != nil {
		return result, false
	}
	defer func() { _ = client.Close() }()
	// An owner's verb is then sent to the same socket.
	client.Owner = socket
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	result, err = rpc.Call(ctx, client, request)
	return result, err == nil
}

// Ticks is the ticks that a call is to run.
type Ticks struct {
	// From is the game's tick before the call, or 0 for a call that runs none.
	From int64
	// Count is 0 if it is not known beforehand.
	Count int64
}

// Follow returns the Describer of a call that starts now, to the game that listens on socket.
func (t Ticks) Follow(socket string) Describer {
	started := time.Now()
	return func(ctx context.Context) string { return t.Describe(ctx, socket, started) }
}

// Describe asks the game that listens on socket how far it has got since the call started.
func (t Ticks) Describe(ctx context.Context, socket string, started time.Time) string {
	status, ok := Ask(ctx, socket, rpc.Status{})
	if !ok {
		return "waiting for the game"
	}
	return t.describe(status, time.Since(started))
}

func (t Ticks) describe(status rpc.StatusResult, elapsed time.Duration) string {
	if status.Phase == rpc.Stalled {
		return status.Problem
	}
	text := t.Reached(status)
	done := t.done(status)
	if done == 0 || status.Rendering != nil || elapsed < rateAfter {
		return text
	}
	rate := float64(done) / elapsed.Seconds()
	text += ", " + Rate(rate)
	if done < t.Count {
		left := time.Duration(float64(t.Count-done)/rate+1) * time.Second
		text += fmt.Sprintf(", %v left", left)
	}
	return text
}

// Reached says how far a game has got, as in "tick 301, 300 of 600 ticks".
func (t Ticks) Reached(status rpc.StatusResult) string {
	text := fmt.Sprint("tick ", status.Tick)
	done := t.done(status)
	switch {
	case t.From > 0 && t.Count > 0:
		text += fmt.Sprintf(", %d of %s", min(done, t.Count), words.Count(t.Count, "tick"))
	case done > 0:
		text += ", after " + words.Count(done, "tick")
	}
	if frames := status.Rendering; frames != nil {
		text += fmt.Sprintf(", with %d of %s rendered", frames.Done, words.Count(frames.Total, "frame"))
	}
	return text
}

func (t Ticks) done(status rpc.StatusResult) int64 {
	if t.From == 0 {
		return 0
	}
	return max(status.Tick-t.From, 0)
}

// Rate words a number of ticks a second.
func Rate(ticksPerSecond float64) string {
	if ticksPerSecond < 10 {
		return fmt.Sprintf("%.1f ticks/s", ticksPerSecond)
	}
	return fmt.Sprintf("%.0f ticks/s", ticksPerSecond)
}
