// Package inspect is for a person who watches a game. It follows the screen at a pace that the game can
// afford, works the keys and buttons as a hand does, and reads the rest in pieces that suit a page.
package inspect

import (
	"context"
	"encoding/json"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
	"github.com/ebipilot/ebipilot/rpc"
)

// Game is something that answers verbs, such as a session.
type Game interface {
	Do(ctx context.Context, params rpc.Params) (json.RawMessage, error)
}

// Call runs a verb and returns its result.
func Call[R any](ctx context.Context, game Game, request rpc.Request[R]) (R, error) {
	var result R
	raw, err := game.Do(ctx, request)
	if err != nil {
		return result, err
	}
	return result, json.Unmarshal(raw, &result)
}

// Position is a pixel of the game's screen.
type Position struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Health is how a game is. It has one of its fields.
type Health struct {
	Status *rpc.StatusResult `json:"status,omitempty"`
	// Ended says how the game's process has ended, or that it does not answer.
	Ended *rpc.Error `json:"ended,omitempty"`
}

// HealthOf asks a game how it is.
func HealthOf(ctx context.Context, game Game) (Health, error) {
	status, err := Call(ctx, game, rpc.Status{})
	if envelope.IsGameLost(err) {
		// A rewind may have replaced the process during the call. The next one waits for the new process.
		status, err = Call(ctx, game, rpc.Status{})
	}
	if err != nil && ctx.Err() == nil {
		return Health{Ended: rpc.AsError(err, rpc.KindExited)}, nil
	}
	return Health{Status: &status}, err
}

// maxLogLines is how many lines Log returns.
const maxLogLines = 1000

// Log is the verb logs, but for all except the last lines.
func Log(ctx context.Context, game Game, request rpc.Logs) (rpc.LogsResult, error) {
	result, err := Call(ctx, game, request)
	if extra := len(result.Lines) - maxLogLines; extra > 0 {
		result.Lines = result.Lines[extra:]
		result.Dropped = true
	}
	return result, err
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return rpc.AsError(ctx.Err(), rpc.KindInterrupted)
	case <-time.After(d):
		return nil
	}
}
