package verbs

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/gestures"
	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// defaultWaitTimeout is in game time.
const defaultWaitTimeout = 10 * time.Second

func init() {
	on(expect)
	on(wait)
}

// checker checks one condition on the game loop.
type checker struct {
	game      *Game
	text      string
	condition *state.Condition
	source    state.Source
}

func newChecker(g *Game, r request, text string) (*checker, error) {
	condition, err := state.ParseCondition(text)
	if err != nil {
		return nil, err
	}
	// A custom command in a condition is meant as a read, so it is left out of the recording.
	r.unrecorded = true
	commands := &commandCaller{game: g, request: r}
	return &checker{
		game:      g,
		text:      text,
		condition: condition,
		source:    state.Source{Root: g.Root, Custom: commands.poll},
	}, nil
}

// check returns state.ErrPending while a custom command in the condition has yet to answer.
func (c *checker) check() (state.Verdict, error) {
	verdict, err := c.condition.Check(c.source)
	return verdict, stateError(err)
}

// unmet returns the error for a condition that did not hold.
func (c *checker) unmet(kind rpc.Kind, actual, when string) error {
	if c.condition.ReadsText() {
		when += "; " + gestures.DescribeScreen(scene.Lines())
	}
	if c.condition.ReadsSprites() {
		when += "; " + gestures.DescribeSprites(c.game.Screen.Sprites.OnScreen(scene.Look()))
	}
	if c.condition.ReadsSounds() {
		when += "; " + describeSounds(c.game.Sounds.Players())
	}
	return &rpc.Error{
		Kind:     kind,
		Message:  fmt.Sprintf("expected %s; %s %s", c.text, actual, when),
		Tick:     c.game.Loop.Tick(),
		Expected: c.text,
		Actual:   actual,
	}
}

func expect(g *Game, r request, p rpc.Expect) (rpc.Ack, error) {
	c, err := newChecker(g, r, p.Condition)
	if err != nil {
		return rpc.Ack{}, err
	}
	var warning string
	poll := func(int64) (bool, error) {
		verdict, err := c.check()
		switch {
		case errors.Is(err, state.ErrPending):
			return false, nil
		case err != nil:
			return false, err
		case verdict.Holds:
			warning = c.expectWarning(verdict)
			return true, nil
		case verdict.Missing() != nil:
			return false, stateError(verdict.Missing())
		}
		when := fmt.Sprintf("at tick %d", g.Loop.Tick())
		return false, c.unmet(rpc.KindExpectation, verdict.Actual(), when)
	}
	r.looks = c.condition.ReadsScreen()
	return await(g, r, noting(g, r, p, poll), func() rpc.Ack {
		ack := g.ack()
		ack.Warning = warning
		return ack
	})
}

// expectWarning says what an expect that has passed did not check, or returns "".
func (c *checker) expectWarning(verdict state.Verdict) string {
	if unread := scene.UnreadFonts(); c.condition.ReadsScreen() && len(unread) > 0 {
		return strings.Join(unread, "; ")
	}
	if !c.condition.WatchesChange() {
		return ""
	}
	warning := "changed compares with the start of a wait, so expect gives it nothing to find"
	if uncompared := verdict.Uncompared(); len(uncompared) > 0 {
		warning += "; " + statetree.NotCompared(uncompared)
	}
	return warning
}

func wait(g *Game, r request, p rpc.Wait) (rpc.WaitResult, error) {
	c, err := newChecker(g, r, p.Condition)
	if err != nil {
		return rpc.WaitResult{}, err
	}
	w := &waiter{game: g, checker: c, sampler: newSampler(p.Path)}
	w.timeout, w.maxTicks = waitLimits(p)
	r.looks = c.condition.ReadsScreen()
	return await(g, r, noting(g, r, p, w.poll), func() rpc.WaitResult { return w.result })
}

// waitLimits drops the default timeout if the request gives a limit in ticks.
func waitLimits(p rpc.Wait) (timeout time.Duration, maxTicks int64) {
	timeout = defaultWaitTimeout
	maxTicks = math.MaxInt64
	if p.MaxTicks != nil {
		timeout = math.MaxInt64
		maxTicks = *p.MaxTicks
	}
	if p.Timeout != nil {
		timeout = *p.Timeout
	}
	return timeout, maxTicks
}

// waiter is one call of the verb wait. It belongs to the game loop.
type waiter struct {
	game    *Game
	checker *checker
	// sampler reads the values that the result is to have.
	sampler  sampler
	timeout  time.Duration
	maxTicks int64

	clock  loop.Stopwatch
	result rpc.WaitResult
}

func (w *waiter) poll(ticks int64) (bool, error) {
	w.clock.Observe(w.game.Loop.TicksPerSecond())
	if ticks == 0 {
		// A bad path fails the request before it has run any tick.
		if _, err := w.sampler.take(w.game.Root); err != nil {
			return false, err
		}
	}
	verdict, err := w.checker.check()
	pending := errors.Is(err, state.ErrPending)
	if err != nil && !pending {
		return false, err
	}
	if verdict.Holds && !pending {
		return true, w.succeed(ticks, verdict)
	}
	if ticks < w.maxTicks && w.clock.Elapsed() < w.timeout {
		return false, nil
	}
	actual := verdict.Actual()
	if pending {
		actual = "the custom command had not answered"
	}
	return false, w.checker.unmet(rpc.KindTimeout, actual, "after "+words.Count(ticks, "tick"))
}

func (w *waiter) succeed(ticks int64, verdict state.Verdict) error {
	w.result = rpc.WaitResult{
		Reply:      w.game.reply(),
		Ticks:      ticks,
		Elapsed:    w.clock.Elapsed().Round(time.Millisecond).String(),
		Actual:     verdict.Actual(),
		Uncompared: verdict.Uncompared(),
	}
	var err error
	w.result.Values, err = w.sampler.take(w.game.Root)
	return err
}
