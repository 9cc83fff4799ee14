package evidence

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

// A filmstrip has frames spread over the run, those after its last steps, and
// each of its last ticks.
const (
	spreadFrames = 24
	stepFrames   = 24
	lastFrames   = 12

	frameSize    = 640
	filmBudget   = 4 << 20
	filmPatience = 30 * time.Second
)

// Frame is what a tick drew, as a PNG.
type Frame struct {
	Tick int64
	PNG  []byte
}

// filmTicks returns the ticks to show of a run, in order.
func filmTicks(last int64, steps []Step) []int64 {
	var ticks []int64
	for i := range int64(spreadFrames) {
		ticks = append(ticks, 1+(last-1)*i/spreadFrames)
	}
	for _, s := range steps[max(0, len(steps)-stepFrames):] {
		ticks = append(ticks, s.Tick)
	}
	for i := range int64(lastFrames) {
		ticks = append(ticks, last-i)
	}
	ticks = slices.DeleteFunc(ticks, func(tick int64) bool { return tick < 1 || tick > last })
	slices.Sort(ticks)
	return slices.Compact(ticks)
}

// Film makes the filmstrip by replaying the game that Gather has ended. If the
// game could not be asked for its state, that comes from the replay too.
func (e *Evidence) Film(ctx context.Context, game *launch.Game) {
	ctx, cancel := context.WithTimeout(ctx, filmPatience)
	defer cancel()
	last := e.Tick
	if !e.answered {
		last-- // It may never have finished that one.
	}
	past, err := launch.PastOf(game.Record())
	if err == nil {
		err = past.Revisit(ctx, filmPatience, filmTicks(last, e.Steps), func(tick int64, replay *rpc.Client) error {
			png, _, err := shoot(ctx, replay, frameSize)
			if err != nil {
				return err
			}
			e.Frames = append(e.Frames, Frame{tick, png})
			if tick == last && e.State == "" {
				e.State = stateOf(ctx, replay)
				e.Notes = append(e.Notes, fmt.Sprintf("The game could not be asked for its state, so that is from a replay to tick %d.", tick))
			}
			return nil
		})
	}
	switch {
	case err != nil && ctx.Err() != nil:
		e.Notes = append(e.Notes, "The filmstrip is from a replay, which was cut short.")
	case err != nil:
		e.Notes = append(e.Notes, "The filmstrip is from a replay, which stopped: "+rpc.AsError(err, rpc.KindIO).Message)
	}
	e.closeFilm()
	e.Frames = thin(e.Frames)
}

// closeFilm ends the filmstrip with the picture from the run itself.
func (e *Evidence) closeFilm() {
	screen, err := picture.Decode(e.Screen)
	if err != nil {
		return
	}
	screen, _, _ = picture.Framing{MaxSize: frameSize}.Apply(screen) // Shrinking cannot fail.
	if n := len(e.Frames) - 1; n >= 0 && e.Frames[n].Tick == e.Tick {
		if replayed, err := picture.Decode(e.Frames[n].PNG); err == nil && (picture.Comparison{Tolerance: 1}).Compare(screen, replayed).Pixels == 0 {
			return
		}
		e.Frames = e.Frames[:n]
		e.Notes = append(e.Notes, `The filmstrip is from a replay that ended on another picture than the run did, so only its last frame is certain. "ebipilot verify" finds what does not repeat.`)
	}
	if png, err := picture.Encode(screen); err == nil {
		e.Frames = append(e.Frames, Frame{e.Tick, png})
	}
}

// thin drops every other frame, counting from the last, until they fit the budget.
func thin(frames []Frame) []Frame {
	for {
		size := 0
		for i, f := range frames {
			if i == 0 || !bytes.Equal(f.PNG, frames[i-1].PNG) {
				size += len(f.PNG)
			}
		}
		if size <= filmBudget || len(frames) == 1 {
			return frames
		}
		var kept []Frame
		for i := (len(frames) - 1) % 2; i < len(frames); i += 2 {
			kept = append(kept, frames[i])
		}
		frames = kept
	}
}
