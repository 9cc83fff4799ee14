package evidence

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

// A filmstrip has frames spread over the run, those after its last steps, and
// each of its last ticks.
const (
	spreadFrames = 24
	stepFrames   = 24
	lastFrames   = 12
)

const (
	// frameSize is a frame's longest side, in pixels, and filmBudget the size of all frames, in bytes.
	frameSize   = 640
	filmBudget  = 4 << 20
	filmTimeout = 30 * time.Second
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
func (e *Evidence) Film(ctx context.Context, game *session.Session) {
	ctx, cancel := context.WithTimeout(ctx, filmTimeout)
	defer cancel()
	last := e.lastFinishedTick()
	err := game.Revisit(ctx, filmTimeout, filmTicks(last, e.Steps), func(tick int64, replay *rpc.Client) error {
		frame, err := screenshot(ctx, replay, rpc.Screenshot{MaxSize: frameSize, Quick: e.slowToRender})
		if err != nil {
			return err
		}
		e.Frames = append(e.Frames, frame)
		if tick == last && e.State == "" {
			e.State = stateOf(ctx, replay)
			e.note("The game could not be asked for its state, so that is from a replay to tick %d.", tick)
		}
		return nil
	})
	switch {
	case err != nil && ctx.Err() != nil:
		e.note("The filmstrip is from a replay, which was cut short.")
	case err != nil:
		e.note("The filmstrip is from a replay, which stopped: %s", rpc.AsError(err, rpc.KindIO).Message)
	}
	slices.SortFunc(e.Frames, func(a, b Frame) int { return cmp.Compare(a.Tick, b.Tick) })
	e.endFilmWithScreen()
	e.Frames = fitBudget(e.Frames)
}

func (e *Evidence) note(format string, args ...any) {
	e.Notes = append(e.Notes, fmt.Sprintf(format, args...))
}

// endFilmWithScreen makes the filmstrip's last frame the picture from the run itself.
func (e *Evidence) endFilmWithScreen() {
	screen, err := picture.Decode(e.Screen)
	if err != nil {
		return
	}
	screen, _, _ = picture.Framing{MaxSize: frameSize}.Apply(screen) // Shrinking cannot fail.
	if last := len(e.Frames) - 1; last >= 0 && e.Frames[last].Tick == e.Tick {
		if e.Frames[last].shows(screen) {
			return
		}
		e.Frames = e.Frames[:last]
		e.note("The filmstrip is from a replay that ended on another picture than the run did, " +
			`so only its last frame is certain. "ebipilot verify" finds what does not repeat.`)
	}
	if png, err := picture.Encode(screen); err == nil {
		e.Frames = append(e.Frames, Frame{Tick: e.Tick, PNG: png})
	}
}

// shows reports whether the frame is a picture, to within rounding.
func (f Frame) shows(want *image.RGBA) bool {
	got, err := picture.Decode(f.PNG)
	return err == nil && picture.Comparison{Tolerance: 1}.Compare(want, got).Pixels == 0
}

// fitBudget drops every other frame, counting from the last, until they fit filmBudget.
func fitBudget(frames []Frame) []Frame {
	for len(frames) > 1 && filmSize(frames) > filmBudget {
		var kept []Frame
		for i := (len(frames) - 1) % 2; i < len(frames); i += 2 {
			kept = append(kept, frames[i])
		}
		frames = kept
	}
	return frames
}

// filmSize leaves out a frame that is the same as the one before, as the report does.
func filmSize(frames []Frame) int {
	size := 0
	for i, frame := range frames {
		if i == 0 || !bytes.Equal(frame.PNG, frames[i-1].PNG) {
			size += len(frame.PNG)
		}
	}
	return size
}
