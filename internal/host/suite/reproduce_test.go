package suite

import (
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
)

func TestTheCommandToReproduceHasEveryOptionThatWasGiven(t *testing.T) {
	game := session.Options{Timeout: time.Second, Race: true, Options: launch.Options{
		Target:    "./game",
		Seed:      new(int64(1)),
		RealClock: true,
		Args:      []string{"-level", "a b"},
		Env:       map[string]string{"B": "2", "A": "1"},
		Tags:      []string{"x", "y"},
		Size:      rpc.Size{Width: 8, Height: 6},
	}}
	got := reproduceCommand(report.Test{File: "-a.json", Seed: new(int64(7))}, game)
	want := "ebipilot test ./-a.json --seed=7 --launch=./game --real_clock --env=A=1 --env=B=2 --tags=x --tags=y " +
		"--size=8x6 --race --timeout=1s -- " + report.Command("-level", "a b")
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
