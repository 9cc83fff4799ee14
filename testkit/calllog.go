package testkit

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxLaterGoldens keeps the report small of a test that checks a golden in a loop.
const maxLaterGoldens = 50

// callLog is what a test has done to its game, for the report of a failure.
type callLog struct {
	mu    sync.Mutex
	trail evidence.Trail
	// tick is the game's, as last known.
	tick int64
	// firstError is nil if every call has succeeded. Later errors most often only follow from it.
	firstError *rpc.Error
	// laterGoldens has the failures of the goldens after firstError, which the report lets a user accept too.
	laterGoldens []*rpc.Error
}

// add notes a step, which err has failed if it is not nil.
func (l *callLog) add(step evidence.Step, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err != nil {
		failure := rpc.AsError(err, rpc.KindRefused)
		if l.firstError != nil && failure.Difference != nil && len(l.laterGoldens) < maxLaterGoldens {
			l.laterGoldens = append(l.laterGoldens, failure)
		}
		l.firstError = cmp.Or(l.firstError, failure)
		step.Failed = true
		step.Tick = failure.Tick
		step.Said, _, _ = strings.Cut(failure.Message, "\n")
	}
	l.tick = cmp.Or(step.Tick, l.tick)
	step.Tick = l.tick
	l.trail.Add(step)
}

func (g *Game) noteCall(params rpc.Params, tick int64, err error) {
	if golden, ok := params.(rpc.Golden); ok {
		// The testkit has chosen this folder, so it says nothing of the test.
		golden.Results = ""
		params = golden
	}
	g.calls.add(evidence.Step{Place: callersPlace(), Call: params, Tick: tick}, err)
}

// tickOf returns the tick that every result has.
func tickOf[R any](result R) int64 { return reflect.ValueOf(result).FieldByName("Tick").Int() }

// callersPlace returns the file and line in the test that called this package.
func callersPlace() string {
	const deepest = 12
	callers := make([]uintptr, deepest)
	count := runtime.Callers(2, callers)
	frames := runtime.CallersFrames(callers[:count])
	for {
		frame, more := frames.Next()
		if !more || !protocol.Within(frame.Function, protocol.Module+"/testkit") {
			return fmt.Sprintf("%s:%d", filepath.Base(frame.File), frame.Line)
		}
	}
}
