package e2e

import (
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

func TestWhatWorksOnTheStockEngineWorksHeadless(t *testing.T) {
	wanted := map[string]string{
		"minimize": "maximized;minimized;maximized;normal;",
		"sleep":    "2s",
		"spin":     "2s",
	}
	onEngines(t, func(t *testing.T, engine string) {
		for habit, want := range wanted {
			t.Run(habit, func(t *testing.T) {
				g := launchGame(t, engine, "habits", testkit.WithArgs(habit))
				call(t, g.Client(), rpc.Step{Ticks: 1})
				if got := readState[string](t, g, "seen"); got != want {
					t.Errorf("got %q, want %q", got, want)
				}
			})
		}
	})
}
