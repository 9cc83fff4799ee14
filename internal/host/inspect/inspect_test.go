package inspect

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

// fakeGame answers a verb with a result, or with an error.
type fakeGame func(rpc.Params) any

func (f fakeGame) Do(_ context.Context, params rpc.Params) (json.RawMessage, error) {
	result := f(params)
	if err, ok := result.(error); ok {
		return nil, err
	}
	return json.Marshal(result)
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAGameHasEndedOnlyIfNoProcessTakesItsPlace(t *testing.T) {
	for failures, wantEnded := range []bool{false, false, true} {
		left := failures
		health, err := HealthOf(t.Context(), fakeGame(func(rpc.Params) any {
			left--
			if left >= 0 {
				return rpc.Errorf(rpc.KindExited, "gone")
			}
			return rpc.StatusResult{}
		}))
		noError(t, err)
		if (health.Ended != nil) != wantEnded || (health.Status == nil) != wantEnded {
			t.Errorf("after %d failures: %+v", failures, health)
		}
	}
}

func TestLogKeepsTheLastLines(t *testing.T) {
	lines := make([]rpc.LogLine, maxLogLines+1)
	lines[1].Text = "first kept"
	log, err := Log(t.Context(), fakeGame(func(rpc.Params) any { return rpc.LogsResult{Lines: lines} }), rpc.Logs{})
	noError(t, err)
	if len(log.Lines) != maxLogLines || log.Lines[0].Text != "first kept" || !log.Dropped {
		t.Errorf("got %d lines from %v on; dropped is %v", len(log.Lines), log.Lines[0], log.Dropped)
	}
}
