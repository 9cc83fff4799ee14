// Package lockstep compares runs of a game that are played side by side.
//
// The runs play a few ticks, send hashes of each, and wait. Hashes that differ are only a suspicion,
// which whole states or rendered pixels must confirm, and those can be had only of the tick at which
// the runs wait. So a difference that lasts is always confirmed in the very runs that had it. Its
// first tick, and a suspicion that has passed, take a replay that stops at the right ticks.
//
// A relaunch makes ticks repeat, so a place in a run is a frame: the count of all its ticks so far.
package lockstep

import (
	"context"
	"fmt"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/history/diff"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// maxReplays bounds the search for a difference's first tick, which in some games is another in each play.
	maxReplays = 4
	// stopsPerReplay is into how many parts a replay divides the ticks that are in doubt. Halving them
	// would take fewer hashes but more replays, and a replay costs far more.
	stopsPerReplay = 32
)

// Game is one run, under way.
type Game interface {
	// Send passes a request to a game that waits.
	Send(trace.Request)
	// Receive returns the game's next message, or an *Ended once the run is over.
	Receive(ctx context.Context) (trace.Reply, error)
}

// Ended says that a run's script is over.
type Ended struct {
	// Failure is the error of the step that failed, if one did.
	Failure error
	// Unreported is set if the game has gone, and may have run ticks since its last report.
	Unreported bool
}

func (*Ended) Error() string { return "the run has ended" }

// Options say what is compared, and how.
type Options struct {
	// Runs has run 1 first.
	Runs []diff.Run
	// Play starts a fresh game for each of Runs, calls compare with them, and ends them.
	Play       func(ctx context.Context, compare func([]Game) error) error
	Comparison *diff.Comparison
	// EveryTick has the runs wait after each tick, and every tick compared, whatever that costs.
	EveryTick bool
	// Progress is called whenever the runs wait.
	Progress func(Progress)
	// Builds is nil unless the runs are of two builds, or are to be compared as those are.
	Builds *Builds
}

// Builds has the options for runs of two builds. Their sound is compared too, and a script that
// fails in both is no error.
type Builds struct {
	WithoutState, WithoutPicture, WithoutSound bool
	// Until, unless it is 0, is the last frame to compare.
	Until int64
}

// Progress is how far the runs have come.
type Progress struct {
	Tick int64
	// Replay counts from 1 the plays that look closer at some ticks. It is 0 in the first play.
	Replay int
	// Asking is what the runs are being asked for as they wait, if anything is. That can take long.
	Asking trace.Ask
}

func (p Progress) String() string {
	text := fmt.Sprint("comparing the runs: tick ", p.Tick)
	if p.Replay > 0 {
		text = fmt.Sprintf("replay %d, for a closer look: tick %d", p.Replay, p.Tick)
	}
	switch p.Asking {
	case trace.AskState:
		return text + ", reading the whole state"
	case trace.AskPixels:
		return text + ", rendering, as the draw commands differ"
	default:
		return text
	}
}

// Tally says how much was compared of runs that agreed.
type Tally struct {
	Ticks int64
	// StateTicks is on how many of the ticks the states were compared.
	StateTicks int64
	// CommandsDiffered is on how many the draw commands differed, and Rendered on how many of those
	// the pixels were compared.
	CommandsDiffered int64
	Rendered         int64
	// Undrawn is on how many ticks the script itself had Draw skipped, so that there was no picture.
	Undrawn int64
	// Unconfirmed has the ticks at which hashes differed in passing, and not in a replay.
	Unconfirmed []int64
}

// Result has either the first difference, or a tally.
type Result struct {
	Tally
	Difference *diff.Difference
	// Frame is that of the difference, and Relaunches counts the script's relaunches before it, or in all.
	Frame      int64
	Relaunches int
	// StreamTick is the tick since the last of those at which the runs' random streams came apart, or 0.
	StreamTick int64
}

// Compare plays the runs, more than once if it must. If they agree but their script fails, the
// error is the script's.
func Compare(ctx context.Context, o Options) (Result, error) {
	c := &comparer{Options: o, surveyed: map[survey]bool{}}
	var whole plan
	if o.Builds != nil && o.Builds.Until != 0 {
		whole = plan{stops: []int64{o.Builds.Until}, until: o.Builds.Until}
	}
	last, err := c.play(ctx, whole)
	if err != nil {
		return Result{}, err
	}
	if stops := last.unfinished(); last.found == nil && len(stops) > 0 {
		first := last
		if last, err = c.play(ctx, plan{stops: ascending(append(stops, whole.stops...)), until: whole.until}); err != nil {
			return Result{}, err
		}
		last.tally.Unconfirmed = unconfirmed(first, last)
	}
	if last.found == nil {
		return Result{Tally: last.tally, Relaunches: last.history.relaunches}, nil
	}
	found, err := c.narrow(ctx, last)
	if err != nil || whole.until != 0 && found.frame > whole.until {
		return Result{}, err
	}
	result := Result{Difference: &found.Difference, Frame: found.frame, Relaunches: found.relaunches}
	if found.streamMoved.frame <= found.frame {
		result.StreamTick = found.streamMoved.tick
	}
	return result, nil
}

// comparer is what the plays of one comparison share.
type comparer struct {
	Options
	plays int
	// surveyed has the kinds of state that Comparison has been shown.
	surveyed map[survey]bool
}

// plan says where a play looks closer.
type plan struct {
	// stops has the frames at which the runs must wait and be compared in full, in ascending order.
	stops []int64
	// until, unless it is 0, is the last frame of interest.
	until int64
}

func (c *comparer) play(ctx context.Context, plan plan) (*play, error) {
	p := newPlay(c, plan)
	c.plays++
	err := c.Play(ctx, func(games []Game) error { return p.run(ctx, games) })
	if err != nil && ctx.Err() != nil {
		return nil, p.interrupted(ctx)
	}
	return p, err
}

// narrow looks for the first tick of the difference that a play has found.
func (c *comparer) narrow(ctx context.Context, p *play) (*finding, error) {
	found := p.found
	stops := p.passedSuspicions(found.earliest.frame)
	for replays := 0; replays < maxReplays && (!found.isExact() || len(stops) > 0); replays++ {
		stops = append(stops, found.stops()...)
		stops = append(stops, p.passedSuspicions(found.frame)...)
		replay, err := c.play(ctx, plan{stops: ascending(stops), until: found.frame})
		if ctx.Err() != nil {
			return nil, found.interrupted(ctx)
		}
		if err != nil || replay.found == nil {
			// What has been found stands, though it does not happen in every play.
			break
		}
		p = replay
		found = replay.found
		stops = nil
	}
	if !found.isExact() {
		found.Earliest = found.earliest.tick
	}
	return found, nil
}

// finding is a confirmed difference.
type finding struct {
	diff.Difference
	// frame is where it was seen, and earliest is where it may have begun.
	frame    int64
	earliest place
	history
}

// history is what has happened in a play that bears on a finding.
type history struct {
	relaunches int
	// streamMoved is where, since the last relaunch, the runs first had different counts of takes. It may be zero.
	streamMoved place
}

func (f *finding) isExact() bool { return f.earliest.frame >= f.frame }

func (f *finding) interrupted(ctx context.Context) error {
	return rpc.Errorf(rpc.KindInterrupted, "%s; %s", realtime.Interruption(ctx), f.SoFar())
}

// stops returns frames that divide those in doubt evenly, and the one before them.
func (f *finding) stops() []int64 {
	stops := []int64{f.earliest.frame - 1, f.frame - 1}
	stride := max(f.frame-f.earliest.frame, 0)/stopsPerReplay + 1
	for frame := f.frame; frame >= f.earliest.frame; frame -= stride {
		stops = append(stops, frame)
	}
	return stops
}

// unconfirmed returns the ticks of the suspicions that neither of two plays could look into.
func unconfirmed(first, replay *play) []int64 {
	var ticks []int64
	for _, s := range slices.Concat(first.passed, replay.passed) {
		if !replay.examined[s.key()] {
			ticks = append(ticks, s.tick)
		}
	}
	return ascending(ticks)
}

func ascending(numbers []int64) []int64 {
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

func (p *play) interrupted(ctx context.Context) error {
	if p.found != nil {
		return p.found.interrupted(ctx)
	}
	how := "before the first tick was compared"
	if p.now.frame > 0 {
		how = fmt.Sprintf("at tick %d, with no difference found so far", p.now.tick)
	}
	if p.replay > 0 {
		how = fmt.Sprintf("at tick %d of a replay; the first play had ended with no difference confirmed", p.now.tick)
	}
	e := rpc.Errorf(rpc.KindInterrupted, "%s %s", realtime.Interruption(ctx), how)
	e.Tick = p.now.tick
	return e
}
