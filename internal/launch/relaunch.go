package launch

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/build"
	"github.com/ebipilot/ebipilot/internal/ingame/catalog"
	"github.com/ebipilot/ebipilot/internal/ingame/journal"
	"github.com/ebipilot/ebipilot/internal/ingame/private"
	"github.com/ebipilot/ebipilot/internal/ingame/realtime"
	"github.com/ebipilot/ebipilot/internal/ingame/suggest"
	"github.com/ebipilot/ebipilot/internal/statediff"
	"github.com/ebipilot/ebipilot/rpc"
)

// changesShown is how many differing values are named.
const changesShown = 5

// errand is one of the owner's verbs, while it runs with the game's busy lock.
type errand struct {
	*Game
	ctx      context.Context
	deadline time.Duration
	// gone reports whether the caller has hung up.
	gone func() bool
}

func (g *Game) do(ctx context.Context, params catalog.Params, deadline time.Duration, gone func() bool) (result any, err error) {
	g.busy.Lock()
	defer g.busy.Unlock()
	if g.closing.Err() != nil {
		return nil, rpc.Errorf(rpc.KindExited, "the game has ended")
	}
	if p := g.current.Load(); p.cmd != nil && p.seeded == nil {
		return nil, rpc.Errorf(rpc.KindMismatch, `the game was built with a release of ebipilot that keeps no journal; update it, or run "ebipilot patch" again`)
	}
	e := errand{g, ctx, deadline, gone}
	switch p := params.(type) {
	case rpc.Restart:
		return e.reset(p)
	case rpc.Checkpoint:
		return e.checkpoint(p)
	case rpc.Rewind:
		return e.rewind(p)
	case rpc.Reload:
		return e.reload()
	}
	return nil, rpc.Errorf(rpc.KindUsage, "this socket is the game's owner's; send %s to the game's own", catalog.Of(params).Name)
}

// present is a game as it was found.
type present struct {
	moment
	phase rpc.Phase // Empty if it does not answer.
	// trouble is why it cannot run ticks.
	trouble error
}

// look works whatever has become of the game, as its journal is a file.
func (e errand) look(withState bool) (now present, err error) {
	p := e.current.Load()
	var mark private.MarkResult
	var status rpc.StatusResult
	client, err := p.connect(e.deadline)
	if err == nil {
		defer func() { _ = client.Close() }()
		status, err = rpc.Call(e.ctx, client, rpc.Status{})
	}
	if now.phase = status.Phase; status.Problem != "" {
		now.trouble = rpc.Errorf(map[rpc.Phase]rpc.Kind{rpc.Crashed: rpc.KindCrashed, rpc.Stalled: rpc.KindStalled}[status.Phase], "%s", status.Problem)
	}
	if err == nil && status.Phase != rpc.Stalled {
		mark, err = rpc.Call(e.ctx, client, private.Mark{State: withState})
	}
	if err != nil {
		if now.trouble = err; rpc.AsError(err, rpc.KindIO).Kind.ExitCode() != rpc.KindNoGame.ExitCode() {
			return now, err
		}
	}
	if now.Past, err = journal.Read(p.Record.Journal, mark.Size); err != nil {
		return now, rpc.AsError(err, rpc.KindIO)
	}
	// A game that has crashed in a replay is short of where its journal leads.
	if now.trouble == nil || mark.Tick == now.Past.Tick {
		now.Past.Tick, now.State = mark.Tick, mark.State
	}
	return now, nil
}

// replace puts a new process in the game's place, and plays past to it. The old
// one is killed, not asked to exit: what it saved on its way out, the new one would load.
func (e errand) replace(o Options, past journal.Journal, paused, withState bool) (rpc.Relaunched, private.MarkResult, error) {
	old := e.current.Load()
	old.retire()
	now := o
	now.Paused = paused
	p, err := start(e.ctx, now, e.shared, past)
	if err != nil {
		return rpc.Relaunched{}, private.MarkResult{}, err
	}
	e.current.Store(p)
	old.discard()
	r := rpc.Relaunched{Reply: rpc.Reply{Tick: max(past.Tick, 1)}, PID: p.Record.PID, Socket: p.Record.Socket, Seed: p.seed(), Paused: paused}
	if err := e.history.add(line{Options: &o}); err != nil || past.Tick == 0 {
		return r, private.MarkResult{}, err
	}
	mark, err := e.play(p, past.Tick, withState)
	if err != nil {
		failure := *rpc.AsError(err, rpc.KindNoGame)
		failure.Message = fmt.Sprintf("the replay to tick %d (pid %d) stopped: %s", past.Tick, r.PID, failure.Message)
		return r, mark, &failure
	}
	return r, mark, nil
}

// retire kills a process whose record stays if nothing comes to replace it.
func (p *process) retire() {
	select {
	case <-p.done:
	default:
		if p.covered {
			p.saveCoverage()
		}
		if p.kill(); p.wait() {
			p.end.Cause = "the game was ended to be launched again, which failed"
		}
	}
}

// saveCoverage does what an exit would have. A game that cannot answer goes uncounted.
func (p *process) saveCoverage() {
	if client, err := p.connect(reapPatience); err == nil {
		_, _ = rpc.Call(context.Background(), client, private.SaveCoverage{})
		_ = client.Close()
	}
}

// play takes a new process to a tick. If it crashes on the way, it is still marked.
func (e errand) play(p *process, tick int64, withState bool) (private.MarkResult, error) {
	client, err := p.connect(e.deadline)
	if err != nil {
		return private.MarkResult{}, err
	}
	defer func() { _ = client.Close() }()
	_, stopped := rpc.Call(e.ctx, client, rpc.Step{Ticks: tick - 1})
	if stopped != nil && rpc.AsError(stopped, rpc.KindNoGame).Kind != rpc.KindCrashed {
		return private.MarkResult{}, stopped
	}
	mark, err := rpc.Call(e.ctx, client, private.Mark{State: withState})
	if stopped != nil {
		return mark, stopped
	}
	return mark, err
}

func (e errand) reset(p rpc.Restart) (rpc.Relaunched, error) {
	o := e.history.options
	if p.Seed != nil {
		o.Seed, o.NoSeed = p.Seed, false
	}
	paused := o.Paused
	if client, err := e.current.Load().connect(e.deadline); err == nil {
		status, _ := rpc.Call(e.ctx, client, rpc.Status{}) // One that does not answer is not paused.
		paused = paused || status.Phase == rpc.Paused
		_ = client.Close()
	}
	e.current.Load().retire()
	var err error
	if o.Home, err = o.Home.keep(); err != nil {
		return rpc.Relaunched{}, rpc.AsError(err, rpc.KindIO)
	}
	r, _, err := e.replace(o, journal.Journal{}, paused, false)
	return r, err
}

func (e errand) checkpoint(p rpc.Checkpoint) (r rpc.CheckpointResult, err error) {
	now, err := e.look(p.Name != "")
	if err == nil && p.Name != "" {
		if err = now.trouble; err == nil {
			err = e.history.add(line{Checkpoint: &checkpoint{p.Name, e.history.options.Seed, e.history.options.Home, now.moment}})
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
	hint := suggest.HintOrList(p.To, names)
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
	e.current.Load().retire()
	err = unseen(e.ctx, o, past, func(p *process) error {
		mark, err := e.play(p, past.Tick, true)
		state = mark.State
		return err
	})
	return state, err
}

func compare(r rpc.Relaunched, what string, was, now []byte) error {
	var lines []string
	for _, change := range statediff.Changes(was, now, changesShown) {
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

func (e errand) reload() (rpc.Relaunched, error) {
	o := e.history.options
	source, name := o.Program.Source, o.Program.Target
	// Until the build is done nothing has changed, so the caller may still give up.
	building, built := context.WithCancel(e.ctx)
	defer built()
	go func() {
		realtime.Poll(math.MaxInt64/2, 50*time.Millisecond, func() bool { return building.Err() != nil || e.gone() })
		built()
	}()
	var err error
	if o.Program, err = build.Resolve(building, source.Target, build.Options{Dir: source.Dir, Tags: source.Tags, Race: source.Race, Cover: source.Cover}); err != nil {
		return rpc.Relaunched{}, err
	}
	o.Program.Target = name
	now, err := e.look(true)
	if err != nil {
		return rpc.Relaunched{}, err
	}
	r, mark, err := e.replace(o, now.Past, true, now.State != nil)
	if err != nil {
		return r, err
	}
	if len(mark.Failures) > 0 {
		return r, errors.New(fmt.Sprintf("the game is reloaded at tick %d (pid %d), but the new code refuses some of its input:\n  ", r.Tick, r.PID) +
			strings.Join(mark.Failures, "\n  "))
	}
	if r.Checked = now.State != nil && now.trouble == nil; r.Checked {
		r.Changes = statediff.Changes(now.State, mark.State, changesShown)
	}
	if now.phase != rpc.Running {
		return r, nil
	}
	client, err := e.current.Load().connect(e.deadline)
	if err != nil {
		return r, err
	}
	defer func() { _ = client.Close() }()
	_, err = rpc.Call(e.ctx, client, rpc.Resume{})
	r.Paused = false
	return r, err
}
