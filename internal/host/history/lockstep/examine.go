package lockstep

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/history/diff"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxOnsets is how many times in a play an aspect's hashes may begin to differ, and be looked into
// whatever that costs.
const maxOnsets = 32

// aspect is one of the things that a digest stands for.
type aspect int

const (
	stateAspect aspect = iota
	pictureAspect
	// randomAspect is compared only for a run without Draw.
	randomAspect
	// soundAspect is compared only for two builds.
	soundAspect
	aspectCount
)

// aspectLog follows one aspect through a play.
type aspectLog struct {
	// agreed is the last place at which the runs are known to have agreed.
	agreed place
	// suspected is the last frame at which hashes differed, and differing is true if they have not agreed since.
	suspected int64
	differing bool
	onsets    int
}

// suspicion is a place at which the hashes of an aspect began to differ.
type suspicion struct {
	place
	aspect aspect
}

type suspicionKey struct {
	frame  int64
	aspect aspect
}

func (s suspicion) key() suspicionKey { return suspicionKey{frame: s.frame, aspect: s.aspect} }

// survey is a kind of state, by what a comparison has to say of it besides changes: what it cannot
// read, and whether a library's internals differ. Whole states tell that, so one of each kind is read.
type survey struct {
	coverage       uint64
	libraryDiffers bool
}

func surveyOf(digests []trace.Digest) survey {
	first := digests[0].State
	differs := func(d trace.Digest) bool { return d.State.Library != first.Library }
	return survey{coverage: first.Coverage, libraryDiffers: slices.ContainsFunc(digests, differs)}
}

func allHashed(digests []trace.Digest) bool {
	return !slices.ContainsFunc(digests, func(d trace.Digest) bool { return !d.Hashed })
}

// compares reports whether an aspect counts.
func (o Options) compares(a aspect) bool {
	if o.Builds == nil {
		return a != soundAspect
	}
	switch a {
	case stateAspect:
		return !o.Builds.WithoutState
	case pictureAspect:
		return !o.Builds.WithoutPicture
	case soundAspect:
		return !o.Builds.WithoutSound
	default:
		return false
	}
}

// suspects returns the indexes of the runs whose hash of an aspect is not that of run 1.
func (p *play) suspects(a aspect, digests []trace.Digest) []int {
	if !p.compares(a) {
		return nil
	}
	var indexes []int
	first := digests[0]
	for i, d := range digests {
		var differs bool
		switch a {
		case stateAspect:
			differs = d.State.Game != first.State.Game
		case pictureAspect:
			differs = d.Drawn && first.Drawn && d.Commands != first.Commands
		case soundAspect:
			differs = d.Sound != first.Sound
		default:
			differs = p.Runs[i].WithoutDraw && d.Random != first.Random
		}
		if differs {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// screen compares the hashes of an aspect. isOnset is true if they begin to differ here, and that is
// to be looked into.
func (p *play) screen(a aspect, digests []trace.Digest) (suspects []int, isOnset bool) {
	if a == stateAspect && !allHashed(digests) && p.compares(a) {
		return nil, false
	}
	log := &p.aspects[a]
	suspects = p.suspects(a, digests)
	if len(suspects) == 0 {
		log.differing = false
		p.agree(a)
		return nil, false
	}
	if a == pictureAspect && log.suspected != p.now.frame {
		p.tally.CommandsDiffered++
	}
	if !log.differing {
		log.onsets++
		isOnset = log.onsets <= maxOnsets
	}
	log.suspected = p.now.frame
	log.differing = true
	return suspects, isOnset
}

// agree notes that the runs agree in an aspect at the present frame.
func (p *play) agree(a aspect) {
	log := &p.aspects[a]
	if a == stateAspect && log.agreed != p.now {
		p.tally.StateTicks++
	}
	log.agreed = p.now
}

// glance compares the digests of a tick that the runs have left behind.
func (p *play) glance(digests []trace.Digest) {
	for a := range aspectCount {
		if _, isOnset := p.screen(a, digests); isOnset {
			p.passed = append(p.passed, suspicion{place: p.now, aspect: a})
		}
	}
	// Two builds are surveyed only where they wait, as that is not worth a replay.
	if p.Builds != nil || !allHashed(digests) {
		return
	}
	if kind := surveyOf(digests); !p.surveyed[kind] && p.unsurveyed[kind] == 0 {
		p.unsurveyed[kind] = p.now.frame
	}
}

// passedSuspicions returns the frames before one at which a suspicion has not been looked into.
func (p *play) passedSuspicions(before int64) []int64 {
	var frames []int64
	for _, s := range p.passed {
		if s.frame < before && !p.examined[s.key()] {
			frames = append(frames, s.frame)
		}
	}
	return frames
}

// examine compares the runs where they stand, and looks into whatever their digests do not settle.
func (p *play) examine(ctx context.Context, digests []trace.Digest, stop trace.Stop) error {
	differences := make([]diff.Difference, len(digests))
	for i := range differences {
		differences[i] = diff.Difference{Run: p.Runs[i], Tick: p.now.tick}
	}
	suspects, _ := p.screen(randomAspect, digests)
	for _, i := range suspects {
		differences[i].Random = [2]uint64{digests[0].Random, digests[i].Random}
	}
	suspects, _ = p.screen(soundAspect, digests)
	for _, i := range suspects {
		differences[i].Sound = true
	}
	if err := p.examineStates(ctx, digests, stop, differences); err != nil {
		return err
	}
	err := p.examinePictures(ctx, digests, stop, differences)
	if !slices.ContainsFunc(differences, diff.Difference.Found) {
		return err
	}
	if err == nil && !allHashed(digests) && p.compares(stateAspect) {
		// The state of any run may have differed since long before.
		var others []int
		for i := 1; i < len(digests); i++ {
			others = append(others, i)
		}
		_, err = p.compareStates(ctx, others, others, differences)
	}
	// If the explanation was interrupted, what is known of it can still be told.
	first := differences[slices.IndexFunc(differences, diff.Difference.Found)]
	p.found = &finding{Difference: first, frame: p.now.frame, earliest: p.earliest(), history: p.history}
	return err
}

func (p *play) examineStates(
	ctx context.Context, digests []trace.Digest, stop trace.Stop, differences []diff.Difference,
) error {
	suspects, _ := p.screen(stateAspect, digests)
	if !allHashed(digests) || !p.compares(stateAspect) {
		return nil
	}
	kind := surveyOf(digests)
	// By the end, more of a library's internals may differ than did at first.
	isNew := !p.surveyed[kind] || kind.libraryDiffers && stop == trace.AfterScript
	if len(suspects) == 0 && !isNew {
		return nil
	}
	p.surveyed[kind] = true
	var unlike []int
	for i, d := range digests {
		if d.State != digests[0].State {
			unlike = append(unlike, i)
		}
	}
	cost, err := p.compareStates(ctx, unlike, suspects, differences)
	// A survey is not repeated, so its cost is no reason to hash less often.
	if len(suspects) > 0 {
		p.budget.stateCredit -= cost
		p.examined[suspicionKey{frame: p.now.frame, aspect: stateAspect}] = true
	}
	return err
}

// compareStates compares the whole states of some runs with that of run 1, until one of the suspects
// among them differs. It returns about how long that took.
//
// A change in a run that is no suspect does not count. It lies in a checksum, inside which the hash
// has seen that it is an ignored value's or a library's.
func (p *play) compareStates(
	ctx context.Context, runs, suspects []int, differences []diff.Difference,
) (time.Duration, error) {
	replies, err := p.ask(ctx, trace.AskState, runs)
	if err != nil {
		return 0, err
	}
	first := replies[0]
	// Parsing and comparing states takes about as long again as reading them.
	cost := 2 * first.Took
	if len(runs) == 0 {
		p.Comparison.States(first.State, first.State)
	}
	for _, i := range runs {
		changes := p.Comparison.States(first.State, replies[i].State)
		if len(changes) > 0 && slices.Contains(suspects, i) {
			differences[i].Changes = changes
			return cost, nil
		}
	}
	p.agree(stateAspect)
	return cost, nil
}

func (p *play) examinePictures(
	ctx context.Context, digests []trace.Digest, stop trace.Stop, differences []diff.Difference,
) error {
	suspects, isOnset := p.screen(pictureAspect, digests)
	if slices.ContainsFunc(differences, diff.Difference.StateDiffers) &&
		p.aspects[stateAspect].agreed.next().frame < p.now.frame {
		// A replay will look for this difference's first tick, and only the picture there is of interest.
		return nil
	}
	if p.Builds != nil && slices.ContainsFunc(differences, diff.Difference.Found) {
		// The pictures of two builds that differ are made by replays, which can save them.
		return nil
	}
	key := suspicionKey{frame: p.now.frame, aspect: pictureAspect}
	_, isPlanned := slices.BinarySearch(p.plan.stops, p.now.frame)
	isLook := stop == trace.AfterStep && slices.ContainsFunc(suspects, func(i int) bool { return p.Runs[i].WithoutDraw })
	isNeeded := p.EveryTick || isOnset || isPlanned || isLook || stop.IsLast() ||
		slices.ContainsFunc(differences, diff.Difference.Found)
	if len(suspects) == 0 || !isNeeded && !p.budget.affordsRendering() {
		return nil
	}
	replies, err := p.ask(ctx, trace.AskPixels, suspects)
	if err != nil {
		return err
	}
	p.budget.onRendering += replies[0].Took
	if !p.examined[key] {
		p.tally.Rendered++
	}
	p.examined[key] = true
	for _, i := range suspects {
		differences[i].Pixels = [2]trace.Pixels{replies[0].Pixels, replies[i].Pixels}
	}
	if !slices.ContainsFunc(differences, diff.Difference.PixelsDiffer) {
		p.agree(pictureAspect)
	}
	return nil
}

// ask puts a question to run 1 and to some others, and returns the replies by the index of their run.
func (p *play) ask(ctx context.Context, ask trace.Ask, others []int) ([]trace.Reply, error) {
	p.Progress(Progress{Tick: p.now.tick, Replay: p.replay, Asking: ask})
	var asked []int
	for i, game := range p.games {
		switch {
		case i == 0 || slices.Contains(others, i):
			game.Send(trace.Request{Ask: ask})
		case ask == trace.AskState:
			game.Send(trace.Request{Ask: trace.AskNothing})
		default:
			continue
		}
		asked = append(asked, i)
	}
	replies := make([]trace.Reply, len(p.games))
	for _, i := range asked {
		var err error
		replies[i], err = p.games[i].Receive(ctx)
		if ended := (*Ended)(nil); errors.As(err, &ended) {
			lost := rpc.Errorf(rpc.KindExited, "%s ended while it was compared at tick %d", p.Runs[i], p.now.tick)
			return nil, cmp.Or(ended.Failure, error(lost))
		}
		if err != nil {
			return nil, err
		}
	}
	return replies, nil
}

// earliest returns the first place at which the runs may differ.
func (p *play) earliest() place {
	agreed := p.now
	for _, log := range p.aspects {
		if log.agreed.frame < agreed.frame {
			agreed = log.agreed
		}
	}
	return agreed.next()
}
