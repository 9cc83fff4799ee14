package verbs_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/fakeengine"
	"github.com/ebipilot/ebipilot/rpc"
)

// answer is the outcome of a request that another client has made.
type answer struct {
	result  json.RawMessage
	failure *rpc.Error
}

// callAside makes a request as another client, and returns once the game has it.
func (f *fixture) callAside(request string) <-chan answer {
	answered := make(chan answer, 1)
	go func() {
		method, params, _ := strings.Cut(request, " ")
		result, failure := f.game.Call(method, params)
		answered <- answer{result: result, failure: failure}
	}()
	synctest.Wait()
	return answered
}

func (f *fixture) tick() int64 { return f.game.Instance.Loop().Tick() }

// wantStopped checks that a request was ended by a pause at a tick, and that the game stays where it is.
func (f *fixture) wantStopped(waiting <-chan answer, pausedAt int64) {
	f.t.Helper()
	before := f.tick()
	fakeengine.Advance(time.Second)
	if after := f.tick(); after != before {
		f.t.Fatalf("the paused game ran from tick %d to %d", before, after)
	}
	failure := (<-waiting).failure
	want := fmt.Sprintf("another command paused the game at tick %d, before this one had finished", pausedAt)
	if failure == nil || failure.Kind != rpc.KindRefused || failure.Message != want {
		f.t.Errorf("the waiting request got %v, want %q", failure, want)
	}
}

func TestPauseEndsTheRequestsThatWaitForTicks(t *testing.T) {
	requests := []string{
		`wait {"condition": "X < 0", "timeout": "1h"}`,
		`step {"ticks": 100000}`,
		`delay {"ticks": 100000}`,
		`input {"key": "D", "duration_ticks": 100000}`,
		`touch {"text": "Play", "timeout": "1h"}`,
		`watch {"path": ["X"], "ticks": 5000, "every": 100}`,
	}
	for _, before := range []string{"pause", "resume"} {
		for _, request := range requests {
			t.Run(before+" "+request, func(t *testing.T) {
				withGame(t, func(f *fixture) {
					f.ok(before)
					waiting := f.callAside(request)
					fakeengine.Advance(50 * time.Millisecond)
					f.ok("pause")
					f.wantStopped(waiting, f.tick())
					f.ok("step")
					f.ok("input_state", `"keys":[]`)
				})
			})
		}
	}
}

func TestAStepThatPausesTheGameEndsAWait(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok("resume")
		waiting := f.callAside(`wait {"condition": "X < 0", "timeout": "1h"}`)
		fakeengine.Advance(50 * time.Millisecond)
		f.ok(`step {"ticks": 3}`)
		f.wantStopped(waiting, f.tick()-3)
	})
}

func TestAStepOfAPausedGameSharesItsTicksWithAWait(t *testing.T) {
	withGame(t, func(f *fixture) {
		waiting := f.callAside(`wait {"condition": "Ticks == 50"}`)
		f.ok(`step {"ticks": 3}`)
		if got := <-waiting; got.failure != nil || f.tick() != 50 {
			t.Errorf("the wait got %v, at tick %d", got.failure, f.tick())
		}
	})
}

func TestPauseKeepsAnAsyncHold(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok(`input {"key": "D", "duration_ticks": 3, "async": true}`)
		f.ok("pause")
		f.ok(`step {"ticks": 5}`)
		f.ok(`state {"path": "X"}`, `"value":3`)
	})
}

func TestStepsTakeTurns(t *testing.T) {
	withGame(t, func(f *fixture) {
		var steps []<-chan answer
		for range 8 {
			steps = append(steps, f.callAside(`step {"ticks": 5000}`))
		}
		for i, step := range steps {
			got := <-step
			want := fmt.Sprintf(`"tick":%d,`, 1+5000*(i+1))
			if !strings.Contains(string(got.result), want) {
				t.Errorf("step %d gave %s and %v, want %s", i+1, got.result, got.failure, want)
			}
		}
		f.ok(`state {"path": "Ticks"}`, `"value":40001`)
	})
}

func TestAPacedGameRunsOnlyTheTicksOfRequestsInRealTime(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok("ebipilot.pace")
		for _, request := range []string{`step {"ticks": 60}`, `input {"key": "D", "duration_ticks": 59}`} {
			first := f.tick()
			waiting := f.callAside(request)
			fakeengine.Advance(490 * time.Millisecond)
			// A game that has been idle makes up for at most 7 ticks.
			if ran := f.tick() - first; ran < 30 || ran > 37 {
				t.Errorf("%s ran %d ticks in half a second", request, ran)
			}
			if got := <-waiting; got.failure != nil {
				t.Fatal(got.failure)
			}
			fakeengine.Advance(time.Second)
			if ran := f.tick() - first; ran != 60 {
				t.Errorf("%s led to %d ticks, want 60", request, ran)
			}
		}
	})
}
