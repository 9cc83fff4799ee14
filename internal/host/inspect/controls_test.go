package inspect

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

func TestEachPressIsSeenAndOnlyWhatWasPressedIsReleased(t *testing.T) {
	var tick int64
	var sent []string
	controls := NewControls(fakeGame(func(params rpc.Params) any {
		switch p := params.(type) {
		case rpc.Input:
			if p.Key == "Nonesuch" {
				return rpc.Errorf(rpc.KindUsage, "unknown key")
			}
			sent = append(sent, fmt.Sprint(p.Action, " ", p.Key))
		case rpc.Mouse:
			sent = append(sent, fmt.Sprint(p.Action, " ", p.Button))
		}
		return rpc.Reply{Tick: tick}
	}))
	ctx := t.Context()
	noError(t, controls.Press(ctx, Control{Key: "A"}))
	noError(t, controls.Release(ctx, Control{Key: "A"}))
	noError(t, controls.Release(ctx, Control{Key: "B"}))
	noError(t, controls.Press(ctx, Control{Button: "right"}))
	if controls.Press(ctx, Control{Key: "Nonesuch"}) == nil {
		t.Error("an unknown key was pressed")
	}
	tick++
	noError(t, controls.ReleaseAll(ctx))
	noError(t, controls.ReleaseAll(ctx))
	if want := []string{"press A", "hold A", "press right", "release right"}; !slices.Equal(sent, want) {
		t.Errorf("got %q, want %q", sent, want)
	}
}

func TestOnlyAGameWithAWindowGetsItsMouseBack(t *testing.T) {
	for _, headless := range []bool{false, true} {
		wasReset := false
		controls := NewControls(fakeGame(func(params rpc.Params) any {
			mouse, _ := params.(rpc.Mouse)
			wasReset = wasReset || mouse.Action == rpc.Reset
			return rpc.StatusResult{Headless: headless}
		}))
		noError(t, controls.Move(t.Context(), Position{X: 1, Y: 2}))
		noError(t, controls.ReleaseAll(t.Context()))
		if wasReset == headless {
			t.Errorf("headless is %v, and so is whether the cursor was reset", headless)
		}
	}
}
