package history

import (
	"context"
	"fmt"
	"iter"

	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// Recording is a game's input as inputs to inject, which a game with no real
// devices cannot tell from those that it had.
type Recording struct {
	// Spec is how the game was started.
	Spec process.Spec
	// Checkpoints are the game's, which may be from before a rewind.
	Checkpoints []rpc.Moment
	transcript
}

// RecordingOf returns a game's recording so far. client is nil if its process has ended.
func RecordingOf(ctx context.Context, game rundir.Record, client *rpc.Client) (*Recording, error) {
	now, err := Look(ctx, game, client, false)
	if err != nil {
		return nil, err
	}
	log, err := ReadLog(game.History)
	if err != nil {
		return nil, err
	}
	view, err := launch.View(log.Spec.Options)
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	r := &Recording{Spec: log.Spec}
	for _, checkpoint := range log.Checkpoints {
		r.Checkpoints = append(r.Checkpoints, rpc.Moment{Name: checkpoint.Name, Tick: checkpoint.Past.Tick})
	}
	if r.transcript, err = transcribe(now.Past, view, log.Spec.SkipDraw); err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	if r.platform == nil {
		return nil, rpc.Errorf(rpc.KindMismatch,
			`the game was built with a release of ebipilot that records nothing; update it, or run "ebipilot patch" again`)
	}
	return r, nil
}

// Empty reports whether there has been no input.
func (r *Recording) Empty() bool { return len(r.events) == 0 }

// Tick returns the tick at which the recording ends.
func (r *Recording) Tick() int64 { return r.end }

// Repeats reports whether the game's randomness and clock were under control.
func (r *Recording) Repeats() bool { return r.platform.Seeded.Random && r.platform.Seeded.Clock }

// Caveats says why the recording's script may not give the same run.
func (r *Recording) Caveats() []string {
	var caveats []string
	if r.cleared > 0 {
		caveats = append(caveats,
			fmt.Sprintf("the recording was cleared at tick %d, and the script has only what came after", r.cleared))
	}
	if !r.Repeats() {
		caveats = append(caveats,
			"the game's randomness or its clock was not under control, so the script may give another run")
	}
	return caveats
}

// Steps returns the steps of the recording's script.
func (r *Recording) Steps() []rpc.Params { return r.steps(1) }

// Inputs yields each input, with the number of ticks that had run before it.
func (r *Recording) Inputs() iter.Seq2[int64, rpc.Params] {
	return func(yield func(int64, rpc.Params) bool) {
		for _, e := range r.events {
			if !yield(e.tick, e.params) {
				return
			}
		}
	}
}

// Desktop returns what the game was told of its window and monitor when it started.
func (r *Recording) Desktop() rpc.Desktop { return desktopOf(r.view) }
