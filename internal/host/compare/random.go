package compare

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/inquiry"
	"github.com/ebipilot/ebipilot/rpc"
)

// generatorPath matches the path of a value inside one of math/rand's generators.
var generatorPath = regexp.MustCompile(`\bsrc\.(tap|feed|vec|hi|lo|state)\b`)

// withoutGenerators leaves out the changes inside random generators, which tell nobody anything, unless they are all.
func withoutGenerators(changes []rpc.Change) []rpc.Change {
	isInGenerator := func(c rpc.Change) bool { return generatorPath.MatchString(c.Path) }
	others := slices.DeleteFunc(slices.Clone(changes), isInGenerator)
	if len(others) == 0 {
		return changes
	}
	return others
}

// call is a stack of the game's that takes random numbers, in one build or both. Lines move with any
// change, so it is known by the code on them.
type call struct {
	code []string
	// takers has each build's. There are several if different lines read alike.
	takers [2][]inquiry.Taker
	// edited is the depth of the innermost line that only one build has, or -1.
	edited int
}

func (c call) count(side int) (count int) {
	for _, taker := range c.takers[side] {
		count += taker.Count
	}
	return count
}

// checkStream names the call that has moved the random stream before a difference. It then plays the
// run with that call's numbers from a stream of its own. If nothing differs then, the move was all.
func (j *job) checkStream(ctx context.Context, r *run, both plays) error {
	tick := r.compared.StreamTick
	var takers [2][]inquiry.Taker
	var errs [2]error
	eachSide(func(side int) { takers[side], errs[side] = both[side].Takers(ctx, j.Game.Deadline, tick) })
	if err := cmp.Or(errs[base], errs[head]); err != nil {
		return err
	}
	moved := movedCalls(takers, newSources(r.builds[base].Program.Root, r.builds[head].Program.Root))
	if len(moved) == 0 {
		return nil
	}
	r.Difference.Random = moved[0].describe(tick)
	if r.Outcome == report.NewCrash {
		return nil
	}
	comparison := j.comparison()
	for _, c := range moved {
		for side := range c.takers {
			comparison.Diverted[side] = append(comparison.Diverted[side], c.keys(side)...)
		}
	}
	compared, err := session.CompareBuilds(ctx, r.builds, r.steps, comparison)
	if err == nil && compared.Difference == nil && endAlike(compared.Failures[base], compared.Failures[head]) {
		r.Outcome = report.RandomStream
	}
	return err
}

// movedCalls returns the calls that the builds make different numbers of times, the likeliest cause first.
// The others may follow from that one, as they get other numbers.
func movedCalls(takers [2][]inquiry.Taker, code *sources) []call {
	var calls []call
	for _, side := range []int{head, base} {
		for _, taker := range takers[side] {
			found := callOf(taker, side, code)
			i := slices.IndexFunc(calls, func(c call) bool { return slices.Equal(c.code, found.code) })
			if i < 0 {
				i = len(calls)
				calls = append(calls, found)
			}
			calls[i].takers[side] = append(calls[i].takers[side], taker)
		}
	}
	calls = slices.DeleteFunc(calls, func(c call) bool { return c.count(base) == c.count(head) || len(c.code) == 0 })
	unlikelihood := func(c call) int {
		switch {
		case c.edited >= 0:
			return 0
		case c.count(base) == 0 || c.count(head) == 0:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(calls, func(a, b call) int { return unlikelihood(a) - unlikelihood(b) })
	return calls
}

func callOf(taker inquiry.Taker, side int, code *sources) call {
	c := call{edited: -1}
	for depth, frame := range taker.Stack {
		line, isEdited := code.lineAt(side, frame)
		c.code = append(c.code, line)
		if isEdited && c.edited < 0 {
			c.edited = depth
		}
	}
	return c
}

// keys returns what diverts the call in a build. An edited line is diverted whoever calls it.
func (c call) keys(side int) []string {
	var keys []string
	for _, taker := range c.takers[side] {
		if c.edited >= 0 {
			taker.Stack = taker.Stack[:c.edited+1]
		}
		keys = append(keys, taker.Key())
	}
	return keys
}

// describe places the call at its edited line, as the innermost one may be in a helper that all calls share.
func (c call) describe(tick int64) *report.StreamMove {
	move := &report.StreamMove{Tick: tick, Counts: report.Sides[int]{Base: c.count(base), Head: c.count(head)}}
	move.InBase = c.count(head) == 0
	move.CallSite = slices.Concat(c.takers[head], c.takers[base])[0].CallSite
	depth := max(c.edited, 0)
	move.Place = fmt.Sprintf("%s:%d", path.Base(move.Stack[depth].File), move.Stack[depth].Line)
	move.Code = c.code[depth]
	return move
}
