package rpc

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// ClearRecording starts the game's recording afresh.
type ClearRecording struct{ returns[Ack] }

// Restart is the verb reset, which starts the game afresh.
type Restart struct {
	returns[Relaunched]
	Seed *int64 `json:"seed" help:"the seed to start with, in place of the one that it had"`
}

// Checkpoint names the present moment.
type Checkpoint struct {
	returns[CheckpointResult]
	Name string `json:"name" short:"n" arg:"word" help:"the name for rewind to go back to; without one, list the checkpoints"`
}

// CheckpointResult has every checkpoint, oldest first.
type CheckpointResult struct {
	Reply
	Checkpoints []Moment `json:"checkpoints"`
}

// Moment is a checkpoint.
type Moment struct {
	Name string `json:"name"`
	Tick int64  `json:"tick"`
}

// Rewind takes the game back.
type Rewind struct {
	returns[Relaunched]
	To        string `json:"to" arg:"word" required:"true" complete:"checkpoints" help:"a checkpoint's name, or a tick"`
	Unchecked bool   `json:"unchecked" tool:"-" help:"do not check the state, which for a tick saves a replay"`
}

// Reload rebuilds the game and replays it to the tick that it is at.
type Reload struct{ returns[Relaunched] }

// Relaunched describes the process that has taken a game's place.
type Relaunched struct {
	Reply
	PID    int    `json:"pid"`
	Socket string `json:"socket"`
	Seed   *int64 `json:"seed,omitempty"`
	Paused bool   `json:"paused"`
	// Checked is set if the state was compared with what it had been.
	Checked bool `json:"checked"`
	// Changes has the first few values that a reload has left otherwise.
	Changes []Change `json:"changes,omitempty"`
}

// Change is a value that differs between two runs. One that is absent is null.
type Change struct {
	Path string          `json:"path"`
	Was  json.RawMessage `json:"was"`
	Now  json.RawMessage `json:"now"`
}

// String returns the change for people.
func (c Change) String() string {
	return fmt.Sprintf("%s was %s and is %s", cmp.Or(c.Path, "the game"), c.Was, c.Now)
}

func init() {
	catalog.Declare(catalog.Spec[ClearRecording, Ack]{
		Doc: catalog.Doc{
			Name: "clear_recording", Group: catalog.GroupHistory, Summary: "Forget the input recorded so far",
			Help:    "This is only about what replay gives. rewind can still go back to before it.",
			Example: "ebipilot clear_recording",
		},
		Text: func(ClearRecording, Ack) string { return "OK: recording cleared" },
	})
	catalog.Declare(catalog.Spec[Restart, Relaunched]{
		Doc: catalog.Doc{
			Name: "reset", Group: catalog.GroupHistory, Summary: "Start the game afresh",
			Help:    "It is a new process, launched as the last one was, with an empty recording. Checkpoints are kept.",
			Example: "ebipilot reset\nebipilot reset --seed 2",
		},
		Traits: catalog.Traits{ForOwner: true},
		Text:   func(_ Restart, r Relaunched) string { return "OK: reset " + r.describe() },
	})
	catalog.Declare(catalog.Spec[Checkpoint, CheckpointResult]{
		Doc: catalog.Doc{
			Name: "checkpoint", Group: catalog.GroupHistory, Summary: "Name this moment, for rewind",
			Help:    "It replaces any checkpoint of that name. Checkpoints last until the game exits.",
			Example: "ebipilot checkpoint --name boss\nebipilot checkpoint",
		},
		Traits: catalog.Traits{ForOwner: true, Tool: true},
		Check: func(p *Checkpoint) error {
			if _, err := strconv.ParseFloat(p.Name, 64); err == nil && strings.ContainsAny(p.Name, "0123456789") {
				return catalog.Errorf("name", "a checkpoint cannot be named %q, which rewind would take for a tick", p.Name)
			}
			return nil
		},
		Text: func(p Checkpoint, r CheckpointResult) string {
			if p.Name != "" {
				return fmt.Sprintf("OK: checkpoint %q at tick %d", p.Name, r.Tick)
			}
			text := fmt.Sprintf("OK: %d checkpoints", len(r.Checkpoints))
			for _, m := range r.Checkpoints {
				text += fmt.Sprintf("\n%q at tick %d", m.Name, m.Tick)
			}
			return text
		},
	})
	catalog.Declare(catalog.Spec[Rewind, Relaunched]{
		Doc: catalog.Doc{
			Name: "rewind", Group: catalog.GroupHistory, Summary: "Go back to a checkpoint or a tick",
			Help: "The game is launched again and given the same input, and is left paused. If its state then differs\n" +
				"from what it was, the command names the paths and exits 1. It also works on a game that has crashed.",
			Example: "ebipilot rewind --to boss\nebipilot rewind --to 600",
		},
		Traits: catalog.Traits{ForOwner: true, Tool: true},
		Text: func(_ Rewind, r Relaunched) string {
			text := "OK: rewound " + r.describe()
			if r.Checked {
				text += "; the state matches"
			}
			return text
		},
	})
	catalog.Declare(catalog.Spec[Reload, Relaunched]{
		Doc: catalog.Doc{
			Name: "reload", Group: catalog.GroupHistory, Summary: "Rebuild the game and replay it to this tick",
			Help:    "It lists the first values that the new code has left otherwise. If the build fails, the game is left as it is.",
			Example: "ebipilot reload",
		},
		Traits: catalog.Traits{ForOwner: true, Tool: true},
		Text: func(_ Reload, r Relaunched) string {
			text := "OK: reloaded " + r.describe()
			if r.Checked && len(r.Changes) == 0 {
				text += "; the state is the same"
			}
			for _, c := range r.Changes {
				text += "\n" + c.String()
			}
			return text
		},
	})
}

func (r Relaunched) describe() string {
	if r.Seed == nil {
		return fmt.Sprintf("to tick %d (pid %d)", r.Tick, r.PID)
	}
	return fmt.Sprintf("to tick %d (pid %d, seed %d)", r.Tick, r.PID, *r.Seed)
}
