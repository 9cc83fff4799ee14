package watchdog

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

func TestAReportedStallLastsAsLongAsItsCall(t *testing.T) {
	var w Watchdog
	w.Enter("Update")
	if w.Stuck(time.Hour) {
		t.Fatal("a call is stuck as it starts")
	}
	_ = w.Stall(0, 1, 60)
	if !w.Stuck(time.Hour) {
		t.Error("the stall was forgotten")
	}
	w.Leave()
	w.Enter("Draw")
	if w.Stuck(time.Hour) {
		t.Error("the stall was put down to the next call")
	}
}

func TestACallIsStuckOnlyOnceItsProgressStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		progress := realtime.Elapsed()
		w := Watchdog{LastProgress: func() time.Duration { return progress }}
		w.Enter("Update")
		<-time.After(time.Minute)
		progress = realtime.Elapsed()
		<-time.After(time.Second)
		if w.Stuck(2*time.Second) || !w.Stuck(time.Second) {
			t.Errorf("the call has gone without progress for %v, not 1s", w.lasted())
		}
	})
}

func TestWatchReturnsToTheOuterCall(t *testing.T) {
	var w Watchdog
	want := func(name string) {
		t.Helper()
		if got, _ := w.Current(); got != name {
			t.Errorf("the loop is in %q, want %q", got, name)
		}
	}
	w.Watch("outer", func() {
		w.Watch("inner", func() { want("inner") })
		want("outer")
	})
	want("")
}

func TestAwaitReturn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var w Watchdog
		if !w.AwaitReturn(time.Second) {
			t.Error("it waited between calls")
		}
		w.Enter("Update")
		time.AfterFunc(3*time.Second, func() { w.Enter("Draw") })
		if w.AwaitReturn(2 * time.Second) {
			t.Error("a call of 3s returned within 2s")
		}
		if !w.AwaitReturn(time.Minute) {
			t.Error("it went on to wait for the next call")
		}
	})
}

func TestStallOutsideTheGame(t *testing.T) {
	var w Watchdog
	w.NoteGoroutine()
	stopped := w.Stall(time.Second, 4, 0)
	if stopped.Message != "the game is stalled at tick 4, as its TPS is 0; pause it to run ticks" || stopped.Stack != "" {
		t.Errorf("with TPS 0: %v", stopped)
	}
	idle := w.Stall(1240*time.Millisecond, 4, 60)
	if idle.Message != "the game is stalled: the engine has run no tick for 1.2s, at tick 4" || idle.Stack == "" {
		t.Errorf("with TPS 60: %v", idle)
	}
}
