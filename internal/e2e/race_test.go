package e2e

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/testkit"
)

// Most tests in this file use the chance game's flag -race, which gives the tick of a data race: 0 is never, and -1
// is after RunGame. The game buries the detector's report under other output, and hides its exit status.

// racingScript takes a game and the tick of its race. Its steps are on line 1, which a failure names.
const racingScript = `{"commands": [{"step": {"ticks": 5}}, {"reset": {}}],
	"launch": {"target": %q, "args": ["-race=%d"]}}`

func TestADataRaceFailsAScript(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	game := gameSource(t, newestEngine(t), "chance")
	sh.write("never.pilot.json", fmt.Sprintf(racingScript, game, 0))
	sh.write("before-a-reset.pilot.json", fmt.Sprintf(racingScript, game, 3))
	sh.write("on-the-way-out.pilot.json", fmt.Sprintf(racingScript, game, -1))
	sh.start("test", "--race").wantExit(1,
		"ok    never",
		"FAIL  before-a-reset",
		"before-a-reset.pilot.json:1): the race detector found a data race",
		"FAIL  on-the-way-out",
		"after the last step, the race detector found a data race",
		"main.(*game).race()",
		"created at:", // The report has this after both stacks, so they have not been cut short.
	)
	sh.wantNoLeftovers()
}

// errorRecorder is a test whose Errorf keeps its message, and does not fail the test.
type errorRecorder struct {
	testing.TB
	messages []string
}

func (r *errorRecorder) Errorf(format string, args ...any) {
	r.messages = append(r.messages, fmt.Sprintf(format, args...))
}

func TestADataRaceFailsAGoTest(t *testing.T) {
	t.Parallel()
	tests := []struct {
		tick       int
		stepFails  bool
		isReported bool
	}{
		{tick: 0},
		{tick: 3, stepFails: true, isReported: true},
		{tick: -1, isReported: true},
	}
	game := gameSource(t, newestEngine(t), "chance")
	for _, test := range tests {
		// The testkit reports a race when its test ends, so the game gets a subtest and the check comes after it.
		var recorder errorRecorder
		t.Run(strconv.Itoa(test.tick), func(t *testing.T) {
			recorder.TB = t
			g := launchTarget(&recorder, game, testkit.WithRace(), testkit.WithArgs(fmt.Sprint("-race=", test.tick)))
			if err := g.Step(5); (err != nil) != test.stepFails {
				t.Errorf("the step gave %v", err)
			}
		})
		reported := strings.Contains(strings.Join(recorder.messages, "\n"), "the race detector found a data race")
		if reported != test.isReported {
			t.Errorf("with a race at tick %d, the errors are %q", test.tick, recorder.messages)
		}
	}
}

func TestExploreFindsADataRace(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	game := gameSource(t, newestEngine(t), "chance")
	j := sh.start("explore", "--race", "--runs", "1", "--shrink_time", "1ms", game, "--", "-race=3")
	j.wantExit(1, "fatal: data race (main.go:", "ebipilot test --race ebipilot-explore/fatal-data-race-")
	sh.wantNoLeftovers()
}

// On the real clock, the game's goroutine runs while its map is read and set.
func TestUsingAMapThatIsBehindALockIsNoRace(t *testing.T) {
	t.Parallel()
	source := gameSource(t, newestEngine(t), "tally")
	g := launchTarget(t, source, testkit.WithRace(), testkit.WithRealClock())
	for i := range 50 {
		noError(t, g.Set("counts.fixed", i))
		if counts := readState[map[string]int](t, g, "counts"); counts["fixed"] != i {
			t.Fatalf("the map has %d for the %d that was set", counts["fixed"], i)
		}
		noError(t, g.Expect("any(counts, it >= 0)"))
	}
}
