package e2e

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/rpc"
)

// noError ends the test if there is an error.
func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must gives the value of a call that must succeed, as in must(os.Stat(path))(t). The test comes in a second call
// because Go passes on several results only when they are all of the arguments.
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		noError(t, err)
		return value
	}
}

// wantError checks an error's kind, and that its text has each of parts.
func wantError(t testing.TB, err error, kind rpc.Kind, parts ...string) {
	t.Helper()
	var rpcErr *rpc.Error
	if !errors.As(err, &rpcErr) || rpcErr.Kind != kind {
		t.Fatalf("got the error %#v, want one of kind %s", err, kind)
	}
	wantContains(t, "the error", rpcErr.Error(), parts...)
}

// wantContains checks that a text has each of parts. A failure calls the text what.
func wantContains(t testing.TB, what, text string, parts ...string) {
	t.Helper()
	if missing := missingParts(text, parts); len(missing) > 0 {
		t.Errorf("%s lacks %q:\n%.5000s", what, missing, text)
	}
}

// missingParts returns the parts that are not in a text.
func missingParts(text string, parts []string) []string {
	var missing []string
	for _, part := range parts {
		if !strings.Contains(text, part) {
			missing = append(missing, part)
		}
	}
	return missing
}

// eventually polls a condition that another process will make true.
func eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	if !realtime.Poll(testTimeout, 2*time.Millisecond, condition) {
		t.Fatalf("gave up waiting until %s", what)
	}
}

func decodeJSON[T any](t testing.TB, data []byte) T {
	t.Helper()
	var value T
	noError(t, json.Unmarshal(data, &value))
	return value
}
