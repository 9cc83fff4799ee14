package catalog

import "encoding/json"

// This file declares the private verbs, which only ebipilot's own parts call.

// Mark asks a game where it is in its journal.
type Mark struct {
	Returns[MarkResult]
	// State asks for the game's state as well.
	State bool `json:"state"`
	// Hash asks for a hash of the state, without the config file's ignored paths. A game of release 0.3.0 refuses it.
	Hash bool `json:"hash,omitempty"`
}

// MarkResult describes one moment between two ticks.
type MarkResult struct {
	Tick int64 `json:"tick"`
	// Size is how many bytes of the journal have been written.
	Size int64 `json:"size"`
	// State is the game's whole state, if Mark asked for it.
	State json.RawMessage `json:"state,omitempty"`
	// Hash is that of the state, if Mark asked for it.
	Hash uint64 `json:"hash,omitempty,string"`
	// Failures describes the calls that failed while the journal was replayed.
	Failures []string `json:"failures,omitempty"`
	// HashTick is the last tick at which the replay compared the state with a hash, or 0.
	HashTick    int64 `json:"hash_tick,omitempty"`
	HashDiffers bool  `json:"hash_differs,omitempty"`
}

// Snapshot asks a game to take a snapshot for a checkpoint, if it can, before it runs another tick or request.
type Snapshot struct {
	Returns[struct{}]
	Checkpoint string `json:"checkpoint"`
}

// LastHeld checks a condition now, and after each of some ticks. It is for a replay.
type LastHeld struct {
	Returns[LastHeldResult]
	Condition string `json:"condition"`
	Ticks     int64  `json:"ticks" min:"0"`
}

// LastHeldResult has the last tick at which the condition held, or 0.
type LastHeldResult struct {
	Tick int64 `json:"tick"`
}

// Where asks an owner for the socket of its game, which a relaunch can change.
type Where struct{ Returns[WhereResult] }

// WhereResult holds the path of the game's socket.
type WhereResult struct {
	Socket string `json:"socket"`
}

// Progress asks an owner how far it has got with the verb that is under way.
type Progress struct{ Returns[ProgressResult] }

// ProgressResult has a few words for people, or none if no verb is under way.
type ProgressResult struct {
	Text string `json:"text"`
}

// ProfiledPerf is the verb perf under the CPU profiler. Only the host can read a profile, as code in
// a game has nothing but the standard library.
type ProfiledPerf struct {
	Returns[ProfiledPerfResult]
	Ticks int64 `json:"ticks" min:"0" max:"1000000000"`
	Since int64 `json:"since" min:"0"`
}

// ProfiledPerfResult has the result of perf, and the profile of its ticks.
type ProfiledPerfResult struct {
	Perf json.RawMessage `json:"perf"`
	// Profile is empty if the profiler was already in use.
	Profile []byte `json:"profile,omitempty"`
	// Module is the path of the module that has the game's main package.
	Module string `json:"module,omitempty"`
}

// EnvCoverDir is the environment variable that names the folder in which a program
// built for coverage leaves its counters.
const EnvCoverDir = "GOCOVERDIR"

// SaveCoverage asks a game to write its coverage counters at once, because it is
// about to be killed.
type SaveCoverage struct {
	Returns[struct{}]
	// Dir, if set, is a folder that gets them in place of the game's own, with all that it takes to read them.
	Dir string `json:"dir,omitempty"`
}

// Pace makes a paused game run the ticks that requests need in real time, not as fast as
// it can. It lasts as long as the game's process.
type Pace struct{ Returns[struct{}] }

// Sight is how much of a game's picture something looks at. Each takes in those before it.
type Sight int

// The kinds of Sight.
const (
	SeesNothing Sight = iota
	// SeesScene is for the text and the draws, which are known without rendering.
	SeesScene
	SeesPixels
)

// Discard tells a game that no more of its picture than Seen will ever be looked at. If it could
// be played again to the same effect, it then throws the rest away. It cannot be undone once begun.
type Discard struct {
	Returns[DiscardResult]
	Seen Sight `json:"seen"`
	// After is how many ticks the game is to keep its drawing first.
	After int64 `json:"after"`
}

// DiscardResult says whether the game has thrown anything away so far.
type DiscardResult struct {
	Discarded bool `json:"discarded"`
}

func init() {
	Declare(Spec[Discard, DiscardResult]{
		Doc:    Doc{Name: "ebipilot.discard"},
		Traits: Traits{Private: true},
	})
	Declare(Spec[Pace, struct{}]{
		Doc:    Doc{Name: "ebipilot.pace"},
		Traits: Traits{Private: true, Unpatched: true},
	})
	Declare(Spec[SaveCoverage, struct{}]{
		Doc:    Doc{Name: "ebipilot.save_coverage"},
		Traits: Traits{Private: true, Unpatched: true},
	})
	Declare(Spec[Mark, MarkResult]{
		Doc:    Doc{Name: "ebipilot.mark"},
		Traits: Traits{Private: true, Unpatched: true},
	})
	Declare(Spec[Snapshot, struct{}]{
		Doc:    Doc{Name: "ebipilot.snapshot"},
		Traits: Traits{Private: true, Unpatched: true},
	})
	Declare(Spec[LastHeld, LastHeldResult]{
		Doc:    Doc{Name: "ebipilot.last_held"},
		Traits: Traits{Private: true, RunsTicks: true, Unpatched: true},
	})
	Declare(Spec[Progress, ProgressResult]{
		Doc:    Doc{Name: "ebipilot.progress"},
		Traits: Traits{Private: true, ForOwner: true},
	})
	Declare(Spec[ProfiledPerf, ProfiledPerfResult]{
		Doc:    Doc{Name: "ebipilot.profiled_perf"},
		Traits: Traits{Private: true, RunsTicks: true},
	})
	Declare(Spec[Where, WhereResult]{
		Doc:    Doc{Name: "ebipilot.where"},
		Traits: Traits{Private: true, ForOwner: true},
	})
}
