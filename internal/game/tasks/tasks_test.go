package tasks

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/rpc"
)

const deadline = 10 * time.Second

// testLoop is a game loop that the test itself moves on.
type testLoop struct {
	queue      *Queue
	tick       atomic.Int64
	rendered   atomic.Int64
	hungUp     atomic.Bool
	timeInCall time.Duration
	crash      error
}

func (l *testLoop) Tick() int64               { return l.tick.Load() }
func (l *testLoop) CanTick() error            { return l.crash }
func (l *testLoop) Wake()                     {}
func (l *testLoop) TimeInCall() time.Duration { return l.timeInCall }

func (l *testLoop) LastRendered() time.Duration {
	return time.Duration(cmp.Or(l.rendered.Load(), math.MinInt64))
}

func (l *testLoop) Stall(waited time.Duration) *rpc.Error {
	return rpc.Errorf(rpc.KindStalled, "stalled for %v", waited)
}

func withLoop(t *testing.T, test func(*testing.T, *testLoop)) {
	synctest.Test(t, func(t *testing.T) {
		l := &testLoop{}
		l.queue = NewQueue(l)
		test(t, l)
	})
}

// submit performs a task on a goroutine of its own, as a connection does.
func (l *testLoop) submit(task *Task) <-chan error {
	result := make(chan error, 1)
	go func() { result <- l.queue.Perform(Caller{Deadline: deadline, Gone: l.hungUp.Load}, task) }()
	synctest.Wait()
	return result
}

func (l *testLoop) begin() {
	l.queue.Begin(l.queue.Take())
	synctest.Wait()
}

func (l *testLoop) runTick() {
	l.tick.Add(1)
	l.queue.Advance()
	synctest.Wait()
}

// counted is a task that lasts some ticks, and notes what is done to it.
type counted struct {
	Task
	polls []int64
	undos int
}

func lasting(length int64) *counted {
	c := &counted{}
	c.Poll = func(ticks int64) (bool, error) {
		c.polls = append(c.polls, ticks)
		return ticks == length, nil
	}
	c.Undo = func() { c.undos++ }
	return c
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an error with %q", err, text)
	}
}

func TestSeveralTasksShareTheSameTicks(t *testing.T) {
	withLoop(t, func(t *testing.T, l *testLoop) {
		long := lasting(3)
		short := lasting(1)
		short.Looks = true
		longResult := l.submit(&long.Task)
		l.begin()
		l.runTick()
		shortResult := l.submit(&short.Task)
		l.begin()
		if !l.queue.Looks() {
			t.Error("the queue does not look while one of its tasks does")
		}
		l.runTick()
		if len(shortResult) != 1 || len(longResult) != 0 || l.queue.Looks() {
			t.Error("after two ticks, just the short task should be over")
		}
		l.runTick()
		if err := errors.Join(<-longResult, <-shortResult); err != nil {
			t.Error(err)
		}
		if !slices.Equal(long.polls, []int64{0, 1, 2, 3}) || !slices.Equal(short.polls, []int64{0, 1}) {
			t.Errorf("they were polled with %v and %v", long.polls, short.polls)
		}
		if l.queue.Active() || l.queue.Waiting() || long.undos+short.undos != 0 {
			t.Error("a finished task was kept or undone")
		}
	})
}

func TestHangingUpUndoesATask(t *testing.T) {
	withLoop(t, func(t *testing.T, l *testLoop) {
		task := lasting(100)
		result := l.submit(&task.Task)
		l.begin()
		l.hungUp.Store(true)
		wantError(t, <-result, "the caller hung up")
		l.runTick()
		if task.undos != 1 || len(task.polls) != 1 || l.queue.Active() {
			t.Errorf("it had %d undos and the polls %v", task.undos, task.polls)
		}
	})
}

func TestATaskThatWasGivenUpOnNeverStarts(t *testing.T) {
	withLoop(t, func(t *testing.T, l *testLoop) {
		task := lasting(0)
		wantError(t, <-l.submit(&task.Task), "stalled for 10s")
		l.begin()
		if len(task.polls) != 0 || task.undos != 0 {
			t.Errorf("it had %d undos and the polls %v", task.undos, task.polls)
		}
	})
}

func TestAStuckLoopsInboxDoesNotGrow(t *testing.T) {
	withLoop(t, func(t *testing.T, l *testLoop) {
		for range 3 {
			wantError(t, <-l.submit(&lasting(0).Task), "stalled")
		}
		if batch := l.queue.Take(); len(batch) != 1 {
			t.Errorf("it has %d tasks", len(batch))
		}
	})
}

func TestTheDeadlineCountsFromTheLastTick(t *testing.T) {
	withLoop(t, func(t *testing.T, l *testLoop) {
		result := l.submit(&lasting(5).Task)
		l.begin()
		for range 5 {
			<-time.After(deadline - time.Second)
			l.runTick()
		}
		if err := <-result; err != nil {
			t.Error(err)
		}
	})
}

func TestRenderingThatGoesOnIsNoStall(t *testing.T) {
	withLoop(t, func(t *testing.T, l *testLoop) {
		result := l.submit(&lasting(1).Task)
		l.begin()
		for range 5 {
			<-time.After(deadline - time.Second)
			l.rendered.Store(int64(realtime.Elapsed()))
		}
		l.runTick()
		if err := <-result; err != nil {
			t.Error(err)
		}
	})
}

func TestACallThatIsAlreadyStuckFailsARequestAtOnce(t *testing.T) {
	withLoop(t, func(t *testing.T, l *testLoop) {
		l.timeInCall = time.Minute
		start := time.Now()
		wantError(t, <-l.submit(&lasting(0).Task), "stalled for 1m0s")
		if took := time.Since(start); took != checkInterval {
			t.Errorf("it took %v", took)
		}
	})
}

func TestAFrozenGameCanBeReadButRunsNoTicks(t *testing.T) {
	withLoop(t, func(t *testing.T, l *testLoop) {
		l.crash = errors.New("it panicked")
		read := l.submit(&lasting(0).Task)
		step := l.submit(&lasting(1).Task)
		l.begin()
		if err := <-read; err != nil {
			t.Error(err)
		}
		wantError(t, <-step, "it panicked")
	})
}

func TestAPanicInATaskFailsOnlyThatTask(t *testing.T) {
	withLoop(t, func(t *testing.T, l *testLoop) {
		bad := l.submit(&Task{Poll: func(int64) (bool, error) { panic("boom") }})
		good := l.submit(&lasting(0).Task)
		l.begin()
		wantError(t, <-bad, "the request failed inside the game: boom")
		if err := <-good; err != nil {
			t.Error(err)
		}
	})
}

func TestInterruptUndoesAndFailDoesNot(t *testing.T) {
	withLoop(t, func(t *testing.T, l *testLoop) {
		for wantUndos, end := range []func(error){l.queue.Fail, l.queue.Interrupt} {
			task := lasting(9)
			result := l.submit(&task.Task)
			l.begin()
			end(errors.New("enough"))
			wantError(t, <-result, "enough")
			if task.undos != wantUndos || l.queue.Active() {
				t.Errorf("it had %d undos, want %d", task.undos, wantUndos)
			}
		}
	})
}

func TestCancelReachesARequestThatIsBetweenTwoTasks(t *testing.T) {
	withLoop(t, func(t *testing.T, l *testLoop) {
		caller := Caller{Request: &Request{}, Deadline: deadline, Gone: l.hungUp.Load}
		perform := func(task *counted) error {
			result := make(chan error, 1)
			go func() { result <- l.queue.Perform(caller, &task.Task) }()
			synctest.Wait()
			l.begin()
			return <-result
		}
		if err := perform(lasting(0)); err != nil {
			t.Fatal(err)
		}
		l.queue.Cancel(errors.New("enough"))
		if err := perform(lasting(0)); err != nil {
			t.Errorf("a task that needs no tick failed: %v", err)
		}
		hold := lasting(9)
		wantError(t, perform(hold), "enough")
		if hold.undos != 1 || l.queue.Active() {
			t.Errorf("it had %d undos, want 1", hold.undos)
		}
	})
}

func TestCloseFailsPresentAndLaterTasks(t *testing.T) {
	withLoop(t, func(t *testing.T, l *testLoop) {
		present := l.submit(&lasting(9).Task)
		l.begin()
		l.queue.Close(errors.New("the first reason"))
		l.queue.Close(errors.New("the second reason"))
		wantError(t, <-present, "the first reason")
		wantError(t, <-l.submit(&lasting(0).Task), "the first reason")
		wantError(t, l.queue.Err(), "the first reason")
	})
}
