package launch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/statediff"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

func (e errand) checkpoint(p rpc.Checkpoint) (r rpc.CheckpointResult, err error) {
	now, err := e.look(p.Name != "")
	if err == nil && p.Name != "" {
		if err = now.trouble; err == nil {
			err = e.history.add(line{Checkpoint: &checkpoint{p.Name, e.history.options.Seed, e.history.options.Home, moment{now.Past, now.State}}})
		}
	}
	r.Tick, r.Checkpoints = now.Past.Tick, []rpc.Moment{}
	for _, c := range e.history.checkpoints {
		r.Checkpoints = append(r.Checkpoints, rpc.Moment{Name: c.Name, Tick: c.Past.Tick})
	}
	return r, err
}

func (e errand) rewind(p rpc.Rewind) (rpc.Relaunched, error) {
	if tick, whole := catalog.ParseInteger([]byte(strings.TrimSpace(p.To))); whole {
		return e.rewindToTick(tick, !p.Unchecked)
	}
	var names []string
	for _, c := range e.history.checkpoints {
		if names = append(names, c.Name); c.Name != p.To {
			continue
		}
		o := e.history.options
		o.Seed, o.NoSeed, o.Home = c.Seed, c.Seed == nil, c.Home
		if p.Unchecked {
			c.State = nil
		}
		return e.goBack(o, c.moment)
	}
	hint := words.HintOrList(p.To, names)
	if len(names) == 0 {
		hint = `; make one with "ebipilot checkpoint NAME", or give a tick`
	}
	return rpc.Relaunched{}, rpc.Errorf(rpc.KindNotFound, "there is no checkpoint %q%s", p.To, hint)
}

// goBack replaces the game with one at a moment, and checks the state if that is known.
func (e errand) goBack(o Options, m moment) (rpc.Relaunched, error) {
	r, mark, err := e.replace(o, m.Past, true, m.State != nil)
	switch {
	case err != nil:
		return r, err
	case len(mark.Failures) > 0:
		return r, mismatch(r, "not all of its input could be repeated", mark.Failures)
	case m.State == nil:
		return r, nil
	}
	r.Checked = true
	return r, compare(r, "its state is not what it was", m.State, mark.State)
}

// rewindToTick has no state on record for the tick. Keeping every tick's would
// slow every game down, so the check is a replay of its own, to the present.
func (e errand) rewindToTick(tick int64, check bool) (rpc.Relaunched, error) {
	now, err := e.look(check)
	if err != nil {
		return rpc.Relaunched{}, err
	}
	if tick < 1 || tick > now.Past.Tick {
		return rpc.Relaunched{}, rpc.Errorf(rpc.KindRefused, "cannot rewind to tick %d: the game has run ticks 1 to %d", tick, now.Past.Tick)
	}
	o, target := e.history.options, moment{Past: now.Past.Before(tick)}
	edited := slices.ContainsFunc(now.Past.Entries[len(target.Past.Entries):], func(e journal.Entry) bool { return e.Call != nil })
	if !check || tick == now.Past.Tick && now.State != nil && !edited {
		target.State = now.State
		return e.goBack(o, target)
	}
	if now.State == nil {
		// With nothing left to compare with, two replays must at least agree.
		target.State, _ = e.witness(o, target.Past)
		return e.goBack(o, target)
	}

	replayed, failure := e.witness(o, now.Past)
	r, err := e.goBack(o, target)
	what := fmt.Sprintf("its state may not be what it was, as a replay to tick %d", now.Past.Tick)
	switch {
	case err != nil:
		return r, err
	case replayed == nil:
		return r, mismatch(r, what+" stopped", []string{rpc.AsError(failure, rpc.KindNoGame).Message})
	}
	r.Checked = true
	return r, compare(r, what+" differs", now.State, replayed)
}

// witness plays past to a process that nobody else sees, and returns its state
// if it has one. The game is ended first, as it may hold a port or a lock.
func (e errand) witness(o Options, past journal.Journal) (state []byte, err error) {
	if err := e.current.Load().retire(past); err != nil {
		return nil, err
	}
	err = unseen(e.ctx, o, past, func(p *process) error {
		mark, err := e.play(p, past.Tick, true)
		state = mark.State
		return err
	})
	return state, err
}

func compare(r rpc.Relaunched, what string, was, now []byte) error {
	var lines []string
	for _, change := range statediff.Changes(was, now, statediff.Shown) {
		lines = append(lines, change.String())
	}
	if lines == nil {
		return nil
	}
	return mismatch(r, what, lines)
}

func mismatch(r rpc.Relaunched, what string, lines []string) error {
	return &rpc.Error{Kind: rpc.KindExpectation, Tick: r.Tick, Message: fmt.Sprintf(
		"the game is back at tick %d (pid %d), but %s:\n  %s\nSomething in it does not repeat: a file that it wrote, the network, a goroutine, or what \"ebipilot status\" lists under \"varies\".",
		r.Tick, r.PID, what, strings.Join(lines, "\n  "))}
}
