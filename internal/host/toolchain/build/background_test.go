package build

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
)

// slowBuilds stands in for the go command, whose first build takes 100 s of a bubble's time.
type slowBuilds struct {
	*Background
	t *testing.T
	// failure is the error of each build, or nil.
	failure error
	// begun and stopped count the builds, and those of them that were cancelled.
	begun, stopped int
}

func newSlowBuilds(t *testing.T) *slowBuilds {
	s := &slowBuilds{Background: NewBackground(), t: t}
	t.Cleanup(s.Close)
	s.resolve = func(ctx context.Context, name string, _ Options) (Program, error) {
		s.begun++
		if s.begun > 1 {
			return Program{Executable: "later"}, s.failure
		}
		select {
		case <-time.After(100 * time.Second):
			return Program{Executable: "first"}, s.failure
		case <-ctx.Done():
			s.stopped++
			return Program{}, interrupted(name)
		}
	}
	return s
}

// call asks for a package, and waits for no longer than limit.
func (s *slowBuilds) call(ctx context.Context, limit time.Duration) (Program, error) {
	return Resolve(ctx, "example.com/game", Options{Waiter: s.Until(time.Now().Add(limit))})
}

func (s *slowBuilds) wantError(limit time.Duration, part string) {
	s.t.Helper()
	if _, err := s.call(s.t.Context(), limit); err == nil || !strings.Contains(err.Error(), part) {
		s.t.Fatalf("got %v, want %q", err, part)
	}
}

func (s *slowBuilds) wantProgram(limit time.Duration, executable string) {
	s.t.Helper()
	if program, err := s.call(s.t.Context(), limit); err != nil || program.Executable != executable {
		s.t.Fatalf("got %q and %v, want %q", program.Executable, err, executable)
	}
}

func TestAFirstBuildOutlastsItsCallersWhoThenGetTheLatestSource(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlowBuilds(t)
		s.wantError(45*time.Second, "still building")
		s.wantError(45*time.Second, "still building")
		s.wantProgram(45*time.Second, "later")
		s.wantProgram(0, "later")
	})
}

func TestAFirstBuildThatEndsInTimeIsUsed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { newSlowBuilds(t).wantProgram(time.Hour, "first") })
}

func TestALateFailureIsReportedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlowBuilds(t)
		s.failure = errors.New("syntax error")
		s.wantError(time.Minute, "still building")
		s.wantError(time.Minute, "syntax error\n(an earlier call began")
		s.failure = nil
		s.wantProgram(time.Minute, "later")
	})
}

func TestCancellingACallStopsItsBuild(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlowBuilds(t)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := s.call(ctx, time.Minute)
		synctest.Wait()
		if rpc.AsError(err, rpc.KindBuild).Kind != rpc.KindInterrupted || s.stopped != 1 {
			t.Fatalf("got %v, and %d builds were stopped", err, s.stopped)
		}
		s.wantProgram(time.Minute, "later")
	})
}

func TestClosingStopsTheBuilds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlowBuilds(t)
		s.wantError(time.Minute, "still building")
		s.Close()
		if s.stopped != 1 {
			t.Errorf("%d builds were stopped", s.stopped)
		}
	})
}
