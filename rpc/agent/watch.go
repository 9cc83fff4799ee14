package agent

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/rpc"
)

// stallAfter is how long one call into the game may last before ping, status
// and exit treat the game as stuck. Other verbs wait for their whole deadline.
const stallAfter = 2 * time.Second

// watch tracks which of the game's code the loop is in, so that a stall can be
// told from outside it.
type watch struct {
	mu        sync.Mutex
	where     string // Empty between calls into the game.
	since     time.Duration
	calls     int64
	condemned int64 // The call, by its number, on which a deadline last ran out.

	once      sync.Once
	goroutine string // How the loop's traceback starts: "goroutine 7 ".
}

func (w *watch) noteGoroutine() {
	w.once.Do(func() {
		buf := make([]byte, 64)
		words := strings.Fields(string(buf[:runtime.Stack(buf, false)]))
		w.mu.Lock()
		defer w.mu.Unlock()
		w.goroutine = words[0] + " " + words[1] + " "
	})
}

// enter returns the time.
func (w *watch) enter(where string) time.Duration {
	now := realtime.Elapsed()
	w.mu.Lock()
	w.where, w.since = where, now
	w.calls++
	w.mu.Unlock()
	return now
}

func (w *watch) leave() {
	w.mu.Lock()
	w.where = ""
	w.mu.Unlock()
}

// current returns the call that the loop is in and how long it has lasted.
func (w *watch) current() (where string, lasted time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.where == "" {
		return "", 0
	}
	return w.where, realtime.Elapsed() - w.since
}

// stuck reports whether the loop has been in one call for limit, or for some
// request's whole deadline.
func (w *watch) stuck(limit time.Duration) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.where != "" && (w.condemned == w.calls || realtime.Elapsed()-w.since >= limit)
}

// await waits until the call that the loop is in returns or is stuck, and
// reports whether it returned.
func (w *watch) await(limit time.Duration) (returned bool) {
	call := func() int64 {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.where == "" {
			return 0
		}
		return w.calls
	}
	first := call()
	realtime.Poll(limit, time.Millisecond, func() bool { return first == 0 || call() != first || w.stuck(limit) })
	return first == 0 || call() != first
}

// stall describes a game that has made no progress for waited, and remembers
// the verdict for as long as the same call lasts.
func (a *Agent) stall(waited time.Duration) *rpc.Error {
	w := &a.watch
	where, lasted := w.current()
	w.mu.Lock()
	w.condemned = w.calls
	goroutine := w.goroutine
	w.mu.Unlock()

	e := &rpc.Error{Kind: rpc.KindStalled, Stack: gameFrames(tracebackOf(goroutine))}
	switch tick := a.tick.Load(); {
	case where != "":
		e.Message = fmt.Sprintf("the game is stalled: %s has not returned for %v at tick %d", where, lasted.Round(100*time.Millisecond), tick)
	case a.engine.TPS() == 0:
		e.Message, e.Stack = fmt.Sprintf("the game is stalled at tick %d, as its TPS is 0; pause it to run ticks", tick), ""
	default:
		e.Message = fmt.Sprintf("the game is stalled: the engine has run no tick for %v, at tick %d", waited.Round(100*time.Millisecond), tick)
	}
	return e
}

func tracebackOf(goroutine string) string {
	for size := 1 << 18; goroutine != "" && size <= 1<<26; size *= 4 {
		buf := make([]byte, size)
		n := runtime.Stack(buf, true)
		all := strings.Split(string(buf[:n]), "\n\n")
		for i, traceback := range all {
			if whole := i < len(all)-1 || n < size; whole && strings.HasPrefix(traceback, goroutine) {
				return traceback
			}
		}
		if n < size {
			break
		}
	}
	return ""
}

// gameFrames cuts a traceback down to the game's part: what lies between the
// recovery of a panic above and the engine's loop or the agent below.
func gameFrames(traceback string) string {
	_, frames, _ := strings.Cut(traceback, "\n")
	if i := strings.LastIndex("\n"+frames, "\npanic("); i >= 0 {
		if lines := strings.SplitN(frames[i:], "\n", 3); len(lines) == 3 {
			frames = lines[2]
		}
	}
	for _, caller := range []string{protocol.EngineModule + ".(*gameForUI)", protocol.EngineModule + ".(*pilotGame)", protocol.Module + "/rpc/agent."} {
		if i := strings.Index(frames, "\n"+caller); i > 0 {
			frames = frames[:i]
		}
	}
	return strings.TrimRight(frames, "\n")
}
