package e2e

import (
	"errors"
	"regexp"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
)

func causeOf(t *testing.T, err error) rpc.Cause {
	t.Helper()
	var failure *rpc.Error
	if !errors.As(err, &failure) || failure.Cause == nil {
		t.Fatalf("got %#v, want an error with a cause", err)
	}
	return *failure.Cause
}

var placeInProbe = regexp.MustCompile(`^main\.go:\d+$`)

func TestEachWayOfStoppingHasItsCauseAsData(t *testing.T) {
	t.Parallel()
	for key, test := range map[string]struct {
		want rpc.Cause
		// function is in the stack, for a cause that has one.
		function string
	}{
		"F2": {want: rpc.Cause{Kind: rpc.CausePanic, Message: "boom", Callback: "Update"}, function: "main.explode"},
		"F9": {want: rpc.Cause{Kind: rpc.CausePanic, Message: "boom", Status: "exit status 2"}, function: "main.explode"},
		"F4": {want: rpc.Cause{Kind: rpc.CauseStall, Callback: "Update"}, function: "main.hang"},
		"F5": {want: rpc.Cause{Kind: rpc.CauseExit, Message: "out of lives", Status: "exit status 1"}},
		"F6": {want: rpc.Cause{Kind: rpc.CauseQuit, Status: "exit status 0"}},
		"F7": {want: rpc.Cause{Kind: rpc.CauseError, Message: "the save file is corrupt", Status: "exit status 1"}},
	} {
		t.Run(key, func(t *testing.T) {
			t.Parallel()
			game := launchProbe(t, newestEngine(t))
			if test.want.Kind == rpc.CauseStall {
				game.Client().Deadline = time.Second
			}
			got := causeOf(t, game.HoldKey(key, 1))
			if test.function != "" {
				wantContains(t, "the stack", got.Stack, test.function)
				if !placeInProbe.MatchString(got.Place) {
					t.Errorf("the place is %q", got.Place)
				}
				test.want.Stack = got.Stack
				test.want.Place = got.Place
			}
			test.want.Tick = 2
			if got != test.want {
				t.Errorf("got  %+v\nwant %+v", got, test.want)
			}
		})
	}
}
