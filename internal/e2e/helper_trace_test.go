package e2e

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

// traceOf pauses a probe that was started with -trace, and returns the input that it saw on each tick of play.
// testdata/games/probe/input.go and devices.go explain the notation.
func traceOf(t *testing.T, c *rpc.Client, play func()) []string {
	t.Helper()
	start := call(t, c, rpc.Pause{}).Tick
	play()
	whole := call(t, c, rpc.State{Path: "trace", Limit: 1 << 30}).Value
	return decodeJSON[[]string](t, whole)[start:]
}

// wantTrace checks a short trace, and shows all of it if it differs.
func wantTrace(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("the game saw:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// wantSameTrace checks a long trace, and shows the first tick that differs.
func wantSameTrace(t *testing.T, what string, got, want []string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("%s, tick %d:\n got %s\nwant %s", what, i+1, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("%s: %d ticks, want %d", what, len(got), len(want))
	}
}

// oneOf picks at random. A choice that is given twice is twice as likely.
func oneOf[T any](r *rand.Rand, choices ...T) T {
	return choices[r.IntN(len(choices))]
}
