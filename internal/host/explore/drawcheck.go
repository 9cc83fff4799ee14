package explore

import (
	"context"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// maxUnstablePaths is at how many paths two like runs may differ, for the rest of their state to show anything.
	maxUnstablePaths = 20
	// stateTimeout is how long a game has to give its whole state, which can take far longer than a tick may.
	stateTimeout = time.Minute
)

// sampler plays a check's plan once more, with or without Draw.
type sampler func(draws bool) (sample, error)

// sample is what a game did in the last ticks of a plan.
type sample struct {
	// moments are from three quarters into those ticks and from their end, as far as the game got.
	moments []moment
	// end is nil if the game could have gone on.
	end *outcome
	// stretchCost is what those ticks cost, and cost what all of the trial did.
	stretchCost, cost time.Duration
}

// moment is a game just after a Draw.
type moment struct {
	// state is the game's whole state. If that is nil, hash stands for it.
	state []byte
	hash  uint64
	// random counts the random numbers that it has used.
	random uint64
}

// verdict is the result of a check. The zero value is that of one which could not be made.
type verdict struct {
	// same is set if the game did the same with Draw and without, and obstacle if it did not.
	same     bool
	obstacle *Obstacle
	// drawnEnd is how the game ended with Draw, or nil.
	drawnEnd *outcome
	// ticks is how many were compared. drawnCost is what they cost with Draw, and skippedCost without.
	ticks                  int64
	drawnCost, skippedCost time.Duration
	// cost is what all of the check cost.
	cost time.Duration
}

// considerSkipping makes the check that may start the skipping, if a run has been costly. p is its plan so far.
func (e *explorer) considerSkipping(ctx context.Context, s *skipper, p plan) error {
	costly := costlyTick
	if e.grids.grid() != nil {
		costly = costlyReplayedTick
	}
	wanted := func() bool { return e.draws.wantsFirstCheck(s.played, s.playCost, costly) }
	// A check launches the game twice, and a run's first ticks are often slower than the rest.
	if s.playCost < s.launchCost || !wanted() {
		return nil
	}
	e.draws.firstCheck.Lock()
	defer e.draws.firstCheck.Unlock()
	if !wanted() {
		return nil
	}
	v, err := e.check(ctx, p, p.Ticks)
	e.draws.addFirstCheck(v)
	return err
}

// checkNewPlace checks one of the new places that runs have reached without Draw, if that is due.
func (e *explorer) checkNewPlace(ctx context.Context) error {
	place, due := e.draws.takePlace()
	if !due {
		return nil
	}
	v, err := e.check(ctx, place, e.draws.stretch())
	e.draws.addPlaceCheck(v)
	return err
}

// isArtifact reports whether a plan ends in a new way only because the search has skipped Draw.
// Stalls are left to the end of the search, as each replay of one takes long.
func (e *explorer) isArtifact(ctx context.Context, p plan, end outcome) bool {
	if !end.skipped || end.inDraw || end.cause.Kind == Stall || e.hasFinding(end.cause) {
		return false
	}
	stretch := e.draws.stretch()
	if end.cause.Kind == Goal {
		// The goal ends the search, so it has to be certain.
		stretch = p.Ticks
	}
	// If a finding cannot be saved, that has ended the search, and is reported as it tries again.
	v, _ := e.check(ctx, p, stretch)
	e.draws.addFindingCheck(v)
	return v.obstacle != nil && (v.drawnEnd == nil || !v.drawnEnd.cause.same(end.cause))
}

// check plays a plan without Draw, and with Draw for a stretch of its last ticks, and compares the two.
// A failure that only the drawn game meets becomes a finding. The error is that of saving it.
func (e *explorer) check(ctx context.Context, p plan, stretch int64) (verdict, error) {
	from := max(0, p.Ticks-stretch)
	var cost time.Duration
	samplerOf := func(reading catalog.Mark) sampler {
		return func(draws bool) (sample, error) {
			taken, err := e.takeSample(ctx, p, from, draws, reading)
			cost += taken.cost
			return taken, err
		}
	}
	// A large state takes seconds to read, and is needed only to say what differs.
	var v verdict
	differs := true
	if !e.hashesMislead.Load() {
		v, differs = judgeByHashes(samplerOf(catalog.Mark{Hash: true}))
	}
	if differs {
		v = judge(samplerOf(catalog.Mark{State: true}), e.launcher.built.IgnoredPaths())
		e.hashesMislead.CompareAndSwap(false, v.same)
	}
	v.ticks = p.Ticks - from
	v.cost = cost

	end := v.drawnEnd
	if end == nil || v.same || end.cause.Kind == "" || (end.cause.Kind == Goal && end.skipped) {
		return v, nil
	}
	return v, e.addFinding(p.until(end.ticks), *end)
}

// takeSample plays a plan in a game of its own, without Draw up to the tick from, and then with or without.
// reading says what to read of its state.
func (e *explorer) takeSample(
	ctx context.Context, p plan, from int64, draws bool, reading catalog.Mark,
) (s sample, err error) {
	// With from 0, the prelude is compared too.
	t, err := e.startTrial(ctx, trialOptions{tickTimeout: e.Stall, skipDraw: from > 0 || !draws, route: p.until(from)})
	if err != nil {
		return s, err
	}
	defer func() {
		discard(t.game)
		s.cost += t.cost()
		if s.end != nil {
			s.end.skipped = from > 0
		}
	}()
	if err := t.setSkipping(ctx, true); err != nil {
		return s, err
	}
	if _, s.end, err = t.play(ctx, p, from, false); s.end != nil || err != nil {
		return s, err
	}
	if err := t.setSkipping(ctx, !draws); err != nil {
		return s, err
	}
	for _, to := range []int64{p.Ticks - (p.Ticks-from)/4, p.Ticks} {
		costBefore := t.playCost
		_, s.end, err = t.play(ctx, p, to, false)
		s.stretchCost += t.playCost - costBefore
		if s.end == nil && err == nil {
			// Both games get a Draw now, so what each Draw overwrites, such as a buffer of vertices, is the same.
			_, s.end, err = t.look(ctx)
		}
		if s.end != nil || err != nil {
			return s, err
		}
		started := time.Now()
		t.game.SetDeadline(max(e.Stall, stateTimeout))
		mark, err := session.Call(ctx, t.game, reading)
		t.game.SetDeadline(e.Stall)
		if err != nil {
			return s, err
		}
		s.cost += e.costOf(time.Since(started), 0)
		s.moments = append(s.moments, moment{state: mark.State, hash: mark.Hash, random: t.totals.Random})
	}
	return s, nil
}

// judgeByHashes is judge for samples that have only hashes. differs is set if whole states must decide.
func judgeByHashes(take sampler) (_ verdict, differs bool) {
	v, drawn, skipped, ok := takePair(take)
	v.same = ok && difference(drawn, skipped, nil) == nil
	return v, ok && !v.same
}

// takePair takes a sample with Draw and one without, and begins their verdict. ok is false if they cannot be compared.
func takePair(take sampler) (v verdict, drawn, skipped sample, ok bool) {
	drawn, err := take(true)
	if err != nil {
		return v, drawn, skipped, false
	}
	v = verdict{drawnEnd: drawn.end, drawnCost: drawn.stretchCost}
	if drawn.end != nil && (drawn.end.inDraw || drawn.end.cause.Kind == Stall) {
		// That is a fault of its own, and says nothing of the state.
		return v, drawn, skipped, false
	}
	skipped, err = take(false)
	v.skippedCost = skipped.stretchCost
	return v, drawn, skipped, err == nil
}

// judge compares a sample with Draw and one without, apart from some paths.
func judge(take sampler, ignored []string) verdict {
	v, drawn, skipped, ok := takePair(take)
	if !ok {
		return v
	}
	if difference(drawn, skipped, ignored) == nil {
		v.same = true
		return v
	}

	// What differs between two runs without Draw, such as the path of the home folder, is not Draw's doing.
	control, err := take(false)
	if err != nil {
		return v
	}
	ignored, v.obstacle = withUnstablePaths(skipped, control, ignored)
	if v.obstacle == nil {
		v.obstacle = difference(drawn, skipped, ignored)
	}
	v.same = v.obstacle == nil
	return v
}

// withUnstablePaths adds to ignored the paths at which two like samples differ. It returns an obstacle if they
// differ in more than a few values.
func withUnstablePaths(a, b sample, ignored []string) ([]string, *Obstacle) {
	limit := len(ignored) + maxUnstablePaths
	for {
		found := difference(a, b, ignored)
		if found == nil {
			return ignored, nil
		}
		if found.Kind != ChangesState || len(ignored) >= limit {
			return ignored, &Obstacle{Kind: Unrepeatable, Changes: found.Changes}
		}
		for _, change := range found.Changes {
			ignored = append(ignored, pathToIgnore(change))
		}
	}
}

// pathToIgnore returns the path of the value that a change is in. The change may name only its length or its type.
func pathToIgnore(change rpc.Change) string {
	if inner, isLength := strings.CutPrefix(change.Path, "len("); isLength {
		return strings.TrimSuffix(inner, ")")
	}
	return strings.TrimSuffix(change.Path, `["$type"]`)
}

// difference returns the first way in which two samples differ, or nil.
func difference(drawn, skipped sample, ignored []string) *Obstacle {
	for i := range min(len(drawn.moments), len(skipped.moments)) {
		with, without := drawn.moments[i], skipped.moments[i]
		if with.random != without.random {
			return &Obstacle{Kind: UsesRandom}
		}
		if with.hash != without.hash {
			return &Obstacle{Kind: ChangesState}
		}
		if with.state == nil {
			continue
		}
		changes, err := session.CompareStates(with.state, without.state, ignored)
		if err != nil {
			// The config file's paths are valid, so this is an unstable value that no path names, such as the whole game.
			return &Obstacle{Kind: Unrepeatable}
		}
		if len(changes) > 0 {
			return &Obstacle{Kind: ChangesState, Changes: changes}
		}
	}
	if !sameEnd(drawn.end, skipped.end) {
		return &Obstacle{Kind: ChangesOutcome}
	}
	return nil
}

func sameEnd(a, b *outcome) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.ticks == b.ticks && a.cause.same(b.cause)
}
