package explore

import (
	"cmp"
	"fmt"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// SkipMode is what the user has said of skipping Draw.
type SkipMode string

// These are the modes.
const (
	SkipAuto SkipMode = "auto"
	SkipOn   SkipMode = "on"
	SkipOff  SkipMode = "off"
)

// ObstacleKind is a reason not to skip Draw.
type ObstacleKind string

// These are the kinds of obstacle.
const (
	ChangesState ObstacleKind = "changes_state"
	UsesRandom   ObstacleKind = "uses_random"
	// ChangesOutcome is for a game that fails or quits only with Draw, or only without.
	ChangesOutcome ObstacleKind = "changes_outcome"
	// Unrepeatable is for a game whose runs differ anyway, so that a check can show nothing.
	Unrepeatable ObstacleKind = "unrepeatable"
	// ReadsScreen is for a search whose conditions do.
	ReadsScreen ObstacleKind = "reads_screen"
	// OldGame is for an executable of release 0.3.0.
	OldGame ObstacleKind = "old_game"
)

// Obstacle is why a search does not skip Draw, or no longer does.
type Obstacle struct {
	Kind ObstacleKind `json:"kind"`
	// Changes has the first few values that differ. For ChangesState, Was is with Draw and Now without.
	Changes []rpc.Change `json:"changes,omitempty"`
}

// SkipReport says how far a search went without Draw.
type SkipReport struct {
	Mode SkipMode `json:"mode"`
	// SkippedTicks counts the ticks of runs that had no Draw.
	SkippedTicks int64 `json:"skipped_ticks"`
	// DrawnRuns counts the runs that called Draw for a stretch, although it could be skipped.
	DrawnRuns int64 `json:"drawn_runs"`
	// Checks counts the times that the same input gave the same state with Draw and without.
	Checks   int64     `json:"checks"`
	Obstacle *Obstacle `json:"obstacle,omitempty"`
	// Dismissed names what was found without Draw and does not happen with it.
	Dismissed []string `json:"dismissed,omitempty"`
}

// lines describes the skipping in a search of so many ticks.
func (r SkipReport) lines(ticks int64) []string {
	var lines []string
	for _, headline := range r.Dismissed {
		lines = append(lines, "not a fault, as it happens only while Draw is skipped: "+headline)
	}
	if len(lines) > 0 {
		lines = append(lines, "  so Draw changes this game; search it with --skip-draw=false")
	}
	skipped := fmt.Sprintf("Draw was skipped on %d%% of ticks", 100*r.SkippedTicks/max(ticks, 1))
	switch {
	case r.Obstacle != nil && r.SkippedTicks > 0:
		return append(lines, skipped+", until a check found that "+r.Obstacle.describe())
	case r.Obstacle != nil:
		return append(lines, "Draw was not skipped, as "+r.Obstacle.describe())
	case r.Mode == SkipOn:
		return append(lines, "Draw was skipped as asked, with no check that this is safe")
	case r.SkippedTicks > 0:
		return append(lines, fmt.Sprintf("%s: %s found the same state without it, and %s kept it for a stretch",
			skipped, words.Count(r.Checks, "check"), words.Count(r.DrawnRuns, "run")))
	case r.Mode == SkipAuto:
		return append(lines, "Draw was not skipped, as that was not seen to save much time")
	default:
		return lines
	}
}

// describe gives the cause, and any cure on a line of its own.
func (o Obstacle) describe() string {
	const force = "--skip-draw skips it regardless"
	switch o.Kind {
	case ChangesState:
		first := o.Changes[0]
		return fmt.Sprintf("it changes state: %s is %s with it and %s without\n"+
			`  if that cannot affect play, add %q to "ignore" in ebipilot.config.json; %s`,
			cmp.Or(first.Path, "the game"), first.Was, first.Now, pathToIgnore(first), force)
	case UsesRandom:
		return "it uses random numbers, which changes those that Update gets\n  " + force
	case ChangesOutcome:
		return "the same input ends the game differently without it"
	case Unrepeatable:
		return "runs with the same input differ anyway\n  \"ebipilot verify\" says where; " + force
	case ReadsScreen:
		return "a condition reads the screen"
	case OldGame:
		return "the executable is from an earlier ebipilot\n  build it again; " + force
	default:
		return string(o.Kind)
	}
}
