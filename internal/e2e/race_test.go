package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/testkit"
)

// The game buries the detector's report under other output, and hides its exit status.
func TestADataRaceFailsAScript(t *testing.T) {
	t.Parallel()
	w, game := newShell(t), filepath.Join(gamesModule(t, newestEngine(t)), "chance")
	for name, tick := range map[string]int{"never": 0, "before-a-reset": 3, "on-the-way-out": -1} {
		w.write(name+".pilot.json", fmt.Sprintf(`{"launch": {"target": %q, "args": ["-race=%d"]}, "commands": [{"step": {"ticks": 5}}, {"reset": {}}]}`, game, tick))
	}
	w.start("test", "--race").wantExit(1, "ok    never", "FAIL  before-a-reset", "FAIL  on-the-way-out",
		"before-a-reset.pilot.json:1): the race detector found a data race", "after the last step, the race detector found a data race", "main.(*game).race()",
		"created at:") // That comes after both stacks.
	w.wantNoLeftovers()
}

// watchedTest keeps its errors to itself.
type watchedTest struct {
	testing.TB
	errors []string
}

func (w *watchedTest) Errorf(format string, args ...any) {
	w.errors = append(w.errors, fmt.Sprintf(format, args...))
}

func TestADataRaceFailsAGoTest(t *testing.T) {
	t.Parallel()
	for tick, want := range map[int]bool{0: false, 3: true, -1: true} {
		var watched watchedTest
		t.Run(fmt.Sprint(tick), func(t *testing.T) {
			watched.TB = t
			g := testkit.Launch(&watched, filepath.Join(gamesModule(t, newestEngine(t)), "chance"),
				testkit.WithRace(), testkit.WithTimeout(testTimeout), testkit.WithArgs(fmt.Sprint("-race=", tick)))
			if err := g.Step(5); (err != nil) != (tick > 0) {
				t.Errorf("the step gave %v", err)
			}
		})
		if strings.Contains(fmt.Sprint(watched.errors), "the race detector found a data race") != want {
			t.Errorf("with a race at tick %d, the errors are %q", tick, watched.errors)
		}
	}
}

func TestExploreFindsADataRace(t *testing.T) {
	t.Parallel()
	w := newShell(t)
	w.start("explore", "--race", "--runs", "1", "--shrink_time", "1ms", filepath.Join(gamesModule(t, newestEngine(t)), "chance"), "--", "-race=3").
		wantExit(1, "fatal: data race (main.go:", "ebipilot test --race ebipilot-explore/fatal-data-race-")
	w.wantNoLeftovers()
}
