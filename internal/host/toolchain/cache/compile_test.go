package cache

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
)

const (
	stdKey       = "00000000000000aa"
	engineKey    = "00000000000000bb"
	oldEngineKey = "00000000000000cc"
)

// heldBuild is a call of Compile whose build lasts until the test ends it.
type heldBuild struct {
	calls   int
	outcome chan error
	result  chan error
}

// startBuild returns once the build has begun, or is waiting for another. It must be called in a synctest bubble.
func startBuild(ctx context.Context, keys ...string) *heldBuild {
	b := &heldBuild{outcome: make(chan error), result: make(chan error, 1)}
	go func() {
		b.result <- Compile(ctx, keys, func() error {
			b.calls++
			return <-b.outcome
		})
	}()
	synctest.Wait()
	return b
}

// end waits for the build to begin, and has it end with an outcome.
func (b *heldBuild) end(t *testing.T, outcome error) {
	t.Helper()
	b.outcome <- outcome
	if err := <-b.result; !errors.Is(err, outcome) || b.calls != 1 {
		t.Errorf("Compile returned %v after %d builds, want %v after one", err, b.calls, outcome)
	}
}

func (b *heldBuild) wantBegun(t *testing.T, want bool) {
	t.Helper()
	if begun := b.calls > 0; begun != want {
		t.Errorf("the build has begun: %t, want %t", begun, want)
	}
}

func TestOnlyTheFirstBuildOfSomePackagesRunsAlone(t *testing.T) {
	t.Setenv(EnvDir, t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		first := startBuild(t.Context(), stdKey, engineKey)
		otherEngine := startBuild(t.Context(), stdKey, oldEngineKey)
		first.wantBegun(t, true)
		otherEngine.wantBegun(t, false)
		first.end(t, nil)

		second := startBuild(t.Context(), stdKey, engineKey)
		third := startBuild(t.Context(), stdKey, engineKey)
		second.wantBegun(t, true)
		third.wantBegun(t, true)
		otherEngine.end(t, nil)
		second.end(t, nil)
		third.end(t, nil)
	})
}

func TestABuildThatFailsDoesNotCountAsTheFirst(t *testing.T) {
	t.Setenv(EnvDir, t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		startBuild(t.Context(), stdKey, engineKey).end(t, errors.New("it does not compile"))
		first := startBuild(t.Context(), stdKey, engineKey)
		second := startBuild(t.Context(), stdKey, engineKey)
		first.wantBegun(t, true)
		second.wantBegun(t, false)
		first.end(t, nil)
		second.end(t, nil)
	})
}

func TestTheWaitForAFirstBuildCanBeInterrupted(t *testing.T) {
	t.Setenv(EnvDir, t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		first := startBuild(t.Context(), stdKey)
		ctx, interrupt := context.WithCancel(t.Context())
		waiting := startBuild(ctx, stdKey)
		interrupt()
		if err := <-waiting.result; !errors.Is(err, context.Canceled) {
			t.Errorf("the wait ended with %v", err)
		}
		waiting.wantBegun(t, false)
		first.end(t, nil)
	})
}
