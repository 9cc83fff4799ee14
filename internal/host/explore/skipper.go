package explore

import (
	"context"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxUnseenTicks is how long a run that skips Draw may go without a look at the screen.
const maxUnseenTicks = 8 * segmentTicks

// skipper is the trial of a run. It skips Draw as the policy allows, and then looks at the screen only now and then.
type skipper struct {
	*trial
	// Draw is called in any case for stretchTicks, from the tick of the plan stretchStart.
	stretchStart, stretchTicks int64

	// skipped is set once the policy has had the game skip Draw.
	skipped      bool
	skippedTicks int64
	// texts are those of the last frame that was drawn, after lastDrawn ticks of the plan.
	texts     []rpc.Label
	lastDrawn int64
}

// startSkipper starts the game for a run. The caller must close it.
func (e *explorer) startSkipper(ctx context.Context, r *run) (*skipper, error) {
	skips := e.draws.skips()
	route := r.route()
	t, err := e.startTrial(ctx, trialOptions{
		tickTimeout: e.tickTimeout(),
		skipDraw:    skips,
		route:       route,
		sharedTicks: max(0, route.Ticks-segmentTicks),
	})
	if err != nil {
		return nil, err
	}
	return &skipper{
		trial:        t,
		stretchStart: r.replayTicks,
		stretchTicks: e.draws.startRun(),
		skipped:      skips,
	}, nil
}

func (s *skipper) close() {
	discard(s.game)
	s.explorer.restoredTicks.Add(s.restored)
	s.explorer.draws.endRun(s.stretchTicks, s.skippedTicks, s.cost())
}

func (s *skipper) play(ctx context.Context, p plan, to int64, stopOnNewControl bool) (probe.Result, *outcome, error) {
	e := s.explorer
	result, end, err := s.playOrSkip(ctx, p, to, stopOnNewControl)
	// A game that has failed reports no hits, but may still be able to write its counters.
	isNewFinding := end != nil && end.cause.Kind != "" && !e.hasFinding(end.cause)
	if e.blocks > 0 && (isNewFinding || e.corpus.hasNewBlock(result.Hits)) {
		// The account goes by these files to name the functions that never ran. It can do without one.
		_, _ = session.Call(ctx, s.game, catalog.SaveCoverage{})
	}
	return result, end, err
}

func (s *skipper) playOrSkip(
	ctx context.Context, p plan, to int64, stopOnNewControl bool,
) (probe.Result, *outcome, error) {
	e := s.explorer
	from := s.played
	inStretch := from >= s.stretchStart && from < s.stretchStart+s.stretchTicks
	skips := e.draws.skips() && !inStretch
	s.skipped = s.skipped || skips
	if s.skipped {
		if err := s.setSkipping(ctx, skips); err != nil {
			return probe.Result{}, nil, err
		}
	}

	costBefore := s.playCost
	result, end, err := s.trial.play(ctx, p, to, stopOnNewControl)
	e.ticks.Add(s.played - from)
	if skips || (e.draws.mode == SkipOn && !result.ReadsScreen) {
		s.skippedTicks += s.played - from
	}
	switch {
	case end != nil || err != nil:
		return result, end, err
	case !skips:
		s.noteDrawn(result)
		e.draws.addDrawnPlay(s.playCost - costBefore)
		return result, nil, e.considerSkipping(ctx, s, p.until(s.played))
	case s.needsLook(result, p.actionsIn(from, s.played), to):
		return s.addLook(ctx, result)
	default:
		result.Texts = s.texts
		result.Places = nil
		return result, nil, nil
	}
}

// needsLook reports whether the screen may have changed in a way that matters, in a segment that was to end at a tick.
func (s *skipper) needsLook(result probe.Result, inputs []action, to int64) bool {
	// The places in each frame guide the search towards a better value.
	followsValue := s.explorer.optimizing() && len(result.Peaks) > 0
	ranNewCode := len(result.Hits) > 0
	askedNewControl := s.played < to
	pressedText := slices.ContainsFunc(inputs, action.aimsAtText)
	return followsValue || ranNewCode || askedNewControl || pressedText || s.played-s.lastDrawn >= maxUnseenTicks
}

// addLook has the last tick of a segment drawn, and adds what that shows to the segment's result.
func (s *skipper) addLook(ctx context.Context, result probe.Result) (probe.Result, *outcome, error) {
	seen, end, err := s.look(ctx)
	s.skippedTicks--
	s.noteDrawn(seen)
	result.Hits = append(result.Hits, seen.Hits...)
	result.Texts = seen.Texts
	result.Places = seen.Places
	return result, end, err
}

func (s *skipper) noteDrawn(result probe.Result) {
	s.texts = result.Texts
	s.lastDrawn = s.played
}
