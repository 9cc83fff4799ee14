package lockstep

import (
	"context"
	"errors"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/history/diff"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/rpc"
)

// place is a frame, with its tick.
type place struct{ frame, tick int64 }

func (p place) next() place { return place{frame: p.frame + 1, tick: p.tick + 1} }

// play is one playing of all the runs, side by side.
type play struct {
	*comparer
	plan   plan
	replay int
	games  []Game
	budget budget

	// now is the last frame that has been compared, and request is what the runs were last sent.
	now     place
	request trace.Request
	aspects [aspectCount]aspectLog
	// passed has the suspicions that arose between two waits, and examined those that were looked into.
	passed   []suspicion
	examined map[suspicionKey]bool
	// unsurveyed has the first frame of each kind of state that was seen only between two waits.
	unsurveyed map[survey]int64
	// unreported is set if the games went without telling of their last ticks.
	unreported bool
	history    history

	tally Tally
	found *finding
}

func newPlay(c *comparer, plan plan) *play {
	return &play{
		comparer:   c,
		plan:       plan,
		replay:     c.plays,
		budget:     newBudget(),
		request:    trace.FirstRequest,
		examined:   map[suspicionKey]bool{},
		unsurveyed: map[survey]int64{},
	}
}

// arrival is a run's report, unless the run has ended.
type arrival struct {
	trace.Report
	ended *Ended
}

// run compares the games until they differ, end, or are past the plan.
func (p *play) run(ctx context.Context, games []Game) error {
	p.games = games
	p.Progress(Progress{Tick: 1, Replay: p.replay})
	for {
		arrivals, err := p.awaitReports(ctx)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(arrivals, func(a arrival) bool { return a.ended == nil }) {
			return p.finish(arrivals)
		}
		if err := p.compareReports(ctx, arrivals); err != nil || p.found != nil {
			return err
		}
		p.Progress(Progress{Tick: p.now.tick, Replay: p.replay})
		if p.plan.until != 0 && p.now.frame > p.plan.until {
			return nil
		}
		if arrivals[0].Stop == trace.BeforeLeaving {
			p.history = history{relaunches: p.history.relaunches + 1}
		}
		p.charge(arrivals)
		p.request = p.nextRequest()
		for _, game := range games {
			game.Send(p.request)
		}
	}
}

func (p *play) awaitReports(ctx context.Context) ([]arrival, error) {
	arrivals := make([]arrival, len(p.games))
	for i, game := range p.games {
		reply, err := game.Receive(ctx)
		if err != nil && !errors.As(err, &arrivals[i].ended) {
			return nil, err
		}
		arrivals[i].Report = reply.Report
	}
	return arrivals, nil
}

// finish returns the first failure of runs that have all ended.
func (p *play) finish(arrivals []arrival) error {
	for i, a := range arrivals {
		p.unreported = p.unreported || a.ended.Unreported
		if a.ended.Failure != nil && p.Builds == nil {
			return FailureOf(p.Runs[i], a.ended.Failure)
		}
	}
	return nil
}

// FailureOf returns the failure of a run's script, when the runs before it have had none.
func FailureOf(run diff.Run, err error) error {
	if !run.WithoutDraw {
		return err
	}
	failure := *rpc.AsError(err, rpc.KindRefused)
	failure.Message = "only without Draw: " + failure.Message
	return &failure
}

// charge tells the budget the least times of the runs with Draw, as the others have waited for a CPU.
func (p *play) charge(arrivals []arrival) {
	playing := arrivals[0].Playing
	hashing := arrivals[0].Hashing
	for i, a := range arrivals {
		if !p.Runs[i].WithoutDraw {
			playing = min(playing, a.Playing)
			hashing = min(hashing, a.Hashing)
		}
	}
	p.budget.addReport(arrivals[0].Report, playing, hashing)
}

func (p *play) nextRequest() trace.Request {
	if p.EveryTick {
		return trace.FirstRequest
	}
	request := trace.Request{Ask: trace.AskTicks, Ticks: p.budget.batch(p.now.frame)}
	next, _ := slices.BinarySearch(p.plan.stops, p.now.frame+1)
	reachesStop := next < len(p.plan.stops) && p.plan.stops[next] <= p.now.frame+request.Ticks
	if reachesStop {
		request.Ticks = p.plan.stops[next] - p.now.frame
	}
	request.Stride = p.budget.stride(request.Ticks)
	if reachesStop && request.Stride == 0 {
		request.Stride = request.Ticks
	}
	return request
}

// compareReports compares the ticks that all the runs have reported, and then where they stand.
func (p *play) compareReports(ctx context.Context, arrivals []arrival) error {
	first := arrivals[0]
	shared := len(first.Ticks)
	// together is true if the runs stand at one moment, though maybe for different reasons.
	together := true
	for _, a := range arrivals {
		shared = min(shared, len(a.Ticks))
		together = together && a.ended == nil && len(a.Ticks) == len(first.Ticks) &&
			(a.Between == nil) == (first.Between == nil)
	}
	digests := make([]trace.Digest, len(arrivals))
	for n := range shared {
		for i, a := range arrivals {
			digests[i] = a.Ticks[n]
		}
		p.now = place{frame: p.now.frame + 1, tick: digests[0].Tick}
		p.tally.Ticks++
		if p.history.streamMoved.frame == 0 && digests[0].Takes != digests[1].Takes {
			p.history.streamMoved = p.now
		}
		if !digests[0].Drawn {
			p.tally.Undrawn++
		}
		if together && first.Between == nil && n == shared-1 {
			return p.examine(ctx, digests, trace.AfterTicks)
		}
		p.glance(digests)
	}
	if together && first.Between != nil {
		for i, a := range arrivals {
			digests[i] = *a.Between
		}
		if err := p.examine(ctx, digests, first.Stop); err != nil || p.found != nil {
			return err
		}
	}
	return p.findParting(ctx, arrivals)
}

// findParting notes the first run that has not stopped where run 1 has, if there is one.
func (p *play) findParting(ctx context.Context, arrivals []arrival) error {
	first := arrivals[0]
	other := slices.IndexFunc(arrivals, func(a arrival) bool {
		return (a.ended == nil) != (first.ended == nil) || a.Stop != first.Stop || len(a.Ticks) != len(first.Ticks)
	})
	if other < 0 {
		return nil
	}
	stopped := 0
	if arrivals[other].precedes(first) {
		stopped = other
	}
	a := arrivals[stopped]
	if a.Stop == trace.AfterScript {
		// How the script has ended is known once the game is let go.
		p.games[stopped].Send(trace.FirstRequest)
		if _, err := p.games[stopped].Receive(ctx); err != nil && !errors.As(err, &a.ended) {
			return err
		}
	}
	// The last tick of a game that has died may be any of those that it was asked for.
	ahead := int64(len(a.Ticks)) - int64(len(slices.MinFunc(arrivals, byTicks).Ticks))
	parting := &diff.Parting{Stopped: p.Runs[stopped], Stop: a.Stop, After: p.now.tick + ahead}
	if a.ended != nil {
		parting.Stop = trace.AfterScript
		parting.Failure = a.ended.Failure
	}
	if a.ended != nil && a.ended.Unreported && p.request.Ticks > 1 {
		ahead = p.request.Ticks - 1
		parting.After = 0
	}
	p.found = &finding{
		Difference: diff.Difference{Run: p.Runs[other], Tick: p.now.tick + ahead + 1, Parting: parting},
		frame:      p.now.frame + ahead + 1,
		earliest:   p.earliest(),
		history:    p.history,
	}
	return nil
}

func byTicks(a, b arrival) int { return len(a.Ticks) - len(b.Ticks) }

// precedes reports whether a's run has stopped sooner than b's, or for good where b's has not.
func (a arrival) precedes(b arrival) bool {
	switch {
	case a.ended != nil || b.ended != nil:
		return a.ended != nil
	case len(a.Ticks) != len(b.Ticks):
		return len(a.Ticks) < len(b.Ticks)
	}
	return a.Stop == trace.AfterScript || b.Stop == trace.AfterTicks
}

// unfinished returns the frames at which a replay must stop, after a play that has found no difference.
func (p *play) unfinished() []int64 {
	stops := p.passedSuspicions(p.now.frame + 1)
	for kind, frame := range p.unsurveyed {
		if !p.surveyed[kind] {
			stops = append(stops, frame)
		}
	}
	isLastKnown := p.request.Ticks == 1 && p.aspects[stateAspect].agreed == p.now
	if p.unreported && !isLastKnown {
		for frame := p.now.frame; frame <= p.now.frame+p.request.Ticks; frame++ {
			stops = append(stops, frame)
		}
	}
	return ascending(stops)
}
