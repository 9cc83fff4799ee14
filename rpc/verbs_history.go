package rpc

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// ClearRecording forgets the input recorded so far. [Rewind] can still go back to before it.
type ClearRecording struct{ returns[Ack] }

// Restart is the verb "reset". It launches the game again as a new process with an empty
// recording, and keeps the checkpoints. It needs a game that ebipilot launched.
type Restart struct {
	returns[Relaunched]
	Seed *int64 `json:"seed" help:"the seed to start with, in place of the one that it had"`
}

// Checkpoint names the present moment, so that [Rewind] can go back to it. Without a name, it
// only lists the checkpoints. It needs a game that ebipilot launched.
type Checkpoint struct {
	returns[CheckpointResult]
	Name string `json:"name" short:"n" arg:"word" help:"the name for rewind to go back to; without one, list the checkpoints"`
}

// CheckpointResult has every checkpoint, oldest first.
type CheckpointResult struct {
	Reply
	Checkpoints []Moment `json:"checkpoints"`
}

// Moment is a checkpoint's name and tick.
type Moment struct {
	Name string `json:"name"`
	Tick int64  `json:"tick"`
}

// Rewind goes back to a checkpoint, a tick, or the latest earlier tick at which a condition held.
// It leaves the game paused in a new process, and fails if the state is not what it was. It needs
// a game that ebipilot launched, which may have crashed.
type Rewind struct {
	returns[Relaunched]
	To        string `json:"to" arg:"word" complete:"checkpoints" help:"a checkpoint's name, or a tick"`
	Until     string `json:"until" help:"a condition; go to the latest tick at which it held"`
	Unchecked bool   `json:"unchecked" tool:"-" help:"do not check the state, which can save a replay"`

	Ignore []string `json:"ignore" tool:"-" help:"a path not to compare, such as enemies[*].sprite; may be repeated"`
	Only   []string `json:"only" tool:"-" help:"a path to compare, in place of the whole state; may be repeated"`
}

// Reload rebuilds the game and replays it to the tick that it is at. If the build fails, the
// game is left as it is. It needs a game that ebipilot launched.
type Reload struct {
	returns[Relaunched]
	Ignore []string `json:"ignore" tool:"-" help:"a path not to compare, such as enemies[*].sprite; may be repeated"`
	Only   []string `json:"only" tool:"-" help:"a path to compare, in place of the whole state; may be repeated"`
}

// Relaunched describes the process that has replaced a game after [Restart], [Rewind] or
// [Reload].
type Relaunched struct {
	Reply
	PID    int    `json:"pid"`
	Socket string `json:"socket"`
	Seed   *int64 `json:"seed,omitempty"`
	Paused bool   `json:"paused"`
	// Checked is set if the state was compared with what it had been.
	Checked bool `json:"checked"`
	// HashTick is set if all that was compared is a hash of the state at this tick, on the way or just beyond.
	HashTick int64 `json:"hash_tick,omitempty"`
	// Uncompared names what that comparison was told to leave out and, by kind, what it could not read.
	Uncompared []string `json:"uncompared,omitempty"`
	// Noted has the first few paths at which a library's internals differ, which is no failure.
	Noted []string `json:"noted,omitempty"`
	// Changes has the first few values that differ after a reload.
	Changes []Change `json:"changes,omitempty"`
}

// Change is a value that differs between two runs. Was or Now is null if that run lacks the
// value.
type Change struct {
	Path string          `json:"path"`
	Was  json.RawMessage `json:"was"`
	Now  json.RawMessage `json:"now"`
}

// String describes the change, as in "score was 1 and is 2".
func (c Change) String() string {
	return fmt.Sprintf("%s was %s and is %s", cmp.Or(c.Path, "the game"), c.Was, c.Now)
}

func init() {
	catalog.Declare(catalog.Spec[ClearRecording, Ack]{
		Doc: catalog.Doc{
			Name:    "clear_recording",
			Group:   catalog.GroupHistory,
			Summary: "Forget the input recorded so far",
			Help:    "This affects only what replay gives. rewind can still go back to before it.",
			Example: "ebipilot clear_recording",
		},
		Traits: catalog.Traits{Unpatched: true},
		Text:   func(ClearRecording, Ack) string { return "OK: recording cleared" },
	})
	catalog.Declare(catalog.Spec[Restart, Relaunched]{
		Doc: catalog.Doc{
			Name:    "reset",
			Group:   catalog.GroupHistory,
			Summary: "Start the game afresh",
			Help:    "It is a new process, launched as the last one was, with an empty recording. Checkpoints are kept.",
			Example: "ebipilot reset\n" +
				"ebipilot reset --seed 2",
		},
		Traits: catalog.Traits{ForOwner: true},
		Text:   func(_ Restart, r Relaunched) string { return "OK: reset " + r.describe() },
	})
	catalog.Declare(catalog.Spec[Checkpoint, CheckpointResult]{
		Doc: catalog.Doc{
			Name:    "checkpoint",
			Group:   catalog.GroupHistory,
			Summary: "Name this moment, for rewind",
			Help:    "It replaces any checkpoint of that name. Checkpoints last until the game exits.",
			Example: "ebipilot checkpoint --name boss\n" +
				"ebipilot checkpoint",
		},
		Traits: catalog.Traits{ForOwner: true, Tool: true},
		Check:  checkCheckpoint,
		Text:   checkpointText,
	})
	catalog.Declare(catalog.Spec[Rewind, Relaunched]{
		Doc: catalog.Doc{
			Name:    "rewind",
			Group:   catalog.GroupHistory,
			Summary: "Go back to a checkpoint or a tick",
			Help: "A new process gets the same input, from a snapshot or from the start, and is left paused. If its state\n" +
				"then differs from what it was, the command names the paths and exits 1. It also works after a crash.",
			Example: "ebipilot rewind --to boss\n" +
				"ebipilot rewind --to 600\n" +
				"ebipilot rewind --until 'player.hp == 3'",
		},
		Traits: catalog.Traits{ForOwner: true, Tool: true},
		Check:  checkRewind,
		Text:   rewindText,
	})
	catalog.Declare(catalog.Spec[Reload, Relaunched]{
		Doc: catalog.Doc{
			Name:    "reload",
			Group:   catalog.GroupHistory,
			Summary: "Rebuild the game and replay it to this tick",
			Help:    "It lists the first values that differ under the new code. If the build fails, the game is left as it is.",
			Example: "ebipilot reload",
		},
		Traits: catalog.Traits{ForOwner: true, Tool: true},
		Check:  func(p *Reload) error { return checkScope(p.Ignore, p.Only) },
		Text:   reloadText,
	})
}

func checkCheckpoint(p *Checkpoint) error {
	// ParseFloat also accepts words such as "inf", which are good names.
	if _, err := strconv.ParseFloat(p.Name, 64); err == nil && strings.ContainsAny(p.Name, "0123456789") {
		return catalog.Errorf("name", "a checkpoint cannot be named %q, which rewind would take for a tick", p.Name)
	}
	return nil
}

func checkRewind(p *Rewind) error {
	switch {
	case p.To == "" && p.Until == "":
		return catalog.Errorf("to", "rewind needs to, which is a checkpoint's name or a tick, or else until")
	case p.To != "" && p.Until != "":
		return catalog.Errorf("until", "rewind takes to or until, but not both")
	case p.Until != "":
		if _, err := expr.ParseCondition(p.Until); err != nil {
			return catalog.InField("until", err)
		}
	}
	if p.Unchecked && len(p.Only) > 0 {
		return catalog.Errorf("only", "only does not go with unchecked, which compares nothing")
	}
	return checkScope(p.Ignore, p.Only)
}

func checkScope(ignore, only []string) error {
	if _, err := expr.ParsePatterns(ignore); err != nil {
		return catalog.InField("ignore", err)
	}
	_, err := expr.ParsePatterns(only)
	return catalog.InField("only", err)
}

func checkpointText(p Checkpoint, r CheckpointResult) string {
	if p.Name != "" {
		return fmt.Sprintf("OK: checkpoint %q at tick %d", p.Name, r.Tick)
	}
	text := "OK: " + words.Count(len(r.Checkpoints), "checkpoint")
	for _, m := range r.Checkpoints {
		text += fmt.Sprintf("\n%q at tick %d", m.Name, m.Tick)
	}
	return text
}

func rewindText(_ Rewind, r Relaunched) string {
	text := "OK: rewound " + r.describe()
	if r.Checked {
		text += r.agreement("the state matches")
	}
	return text
}

func reloadText(_ Reload, r Relaunched) string {
	text := "OK: reloaded " + r.describe()
	if r.Checked && len(r.Changes) == 0 {
		text += r.agreement("the state is the same")
	}
	for _, c := range r.Changes {
		text += "\n" + c.String()
	}
	return text
}

// agreement returns the clause for a comparison that found no difference. It makes the claim
// only if all of the state was read, and no library's internals differ.
func (r Relaunched) agreement(claim string) string {
	if r.HashTick > 0 {
		return fmt.Sprintf("; no difference found in the state's hash at tick %d", r.HashTick)
	}
	if len(r.Noted) > 0 {
		return "; no difference found in the game's own state; " + statetree.Caveats(r.Noted, r.Uncompared)
	}
	if len(r.Uncompared) > 0 {
		return "; no difference found; " + statetree.NotCompared(r.Uncompared)
	}
	return "; " + claim
}

// describe returns the end of a sentence such as "rewound to tick 5 (pid 123)".
func (r Relaunched) describe() string {
	if r.Seed == nil {
		return fmt.Sprintf("to tick %d (pid %d)", r.Tick, r.PID)
	}
	return fmt.Sprintf("to tick %d (pid %d, seed %d)", r.Tick, r.PID, *r.Seed)
}
