package launch

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/statediff"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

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

// replace puts a new process in the game's place, and plays past to it. The old
// one is killed, not asked to exit: what it saved on its way out, the new one would load.
func (e errand) replace(o Options, past journal.Journal, paused, withState bool) (rpc.Relaunched, catalog.MarkResult, error) {
	old := e.current.Load()
	if err := old.retire(past); err != nil {
		return rpc.Relaunched{}, catalog.MarkResult{}, err
	}
	now := o
	now.Paused = paused
	p, err := start(e.ctx, now, e.shared, past)
	if err != nil {
		return rpc.Relaunched{}, catalog.MarkResult{}, err
	}
	e.current.Store(p)
	old.discard()
	r := rpc.Relaunched{Reply: rpc.Reply{Tick: max(past.Tick, 1)}, PID: p.Record.PID, Socket: p.Record.Socket, Seed: p.seed(), Paused: paused}
	if err := e.history.add(line{Options: &o}); err != nil || past.Tick == 0 {
		return r, catalog.MarkResult{}, err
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
// It leaves it alone if the disk has no room for one that replays past.
func (p *process) retire(past journal.Journal) error {
	select {
	case <-p.done:
	default:
		if err := roomFor(p.dir, past); err != nil {
			return rpc.Errorf(rpc.KindIO, "the game goes on as it was, since a new one's files cannot be written: %v", err)
		}
		if p.covered {
			p.saveCoverage()
		}
		if p.kill(); p.wait() {
			p.end.Cause = "the game was ended to be launched again, which failed"
		}
	}
	return nil
}

// roomFor writes as much as a new process takes to start, and removes it.
func roomFor(dir rundir.Dir, past journal.Journal) error {
	const otherFiles = 64 << 10
	entries, err := past.Encode()
	if err != nil {
		return err
	}
	claim, err := dir.Claim()
	if err != nil {
		return err
	}
	trial := claim.Stem + rundir.JournalSuffix
	defer func() { _, _ = os.Remove(trial), claim.Listener.Close() }()
	return os.WriteFile(trial, append(entries, make([]byte, otherFiles)...), 0o600)
}

// saveCoverage does what an exit would have. A game that cannot answer goes uncounted.
func (p *process) saveCoverage() {
	if client, err := p.connect(reapPatience); err == nil {
		_, _ = rpc.Call(context.Background(), client, catalog.SaveCoverage{})
		_ = client.Close()
	}
}

// play takes a new process to a tick. If it crashes on the way, it is still marked.
func (e errand) play(p *process, tick int64, withState bool) (catalog.MarkResult, error) {
	client, err := p.connect(e.deadline)
	if err != nil {
		return catalog.MarkResult{}, err
	}
	defer func() { _ = client.Close() }()
	_, stopped := rpc.Call(e.ctx, client, rpc.Step{Ticks: tick - 1})
	if stopped != nil && rpc.AsError(stopped, rpc.KindNoGame).Kind != rpc.KindCrashed {
		return catalog.MarkResult{}, stopped
	}
	mark, err := rpc.Call(e.ctx, client, catalog.Mark{State: withState})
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
	err := e.current.Load().retire(journal.Journal{})
	if err != nil {
		return rpc.Relaunched{}, err
	}
	if o.Home, err = o.Home.keep(); err != nil {
		return rpc.Relaunched{}, rpc.AsError(err, rpc.KindIO)
	}
	r, _, err := e.replace(o, journal.Journal{}, paused, false)
	return r, err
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
		r.Changes = statediff.Changes(now.State, mark.State, statediff.Shown)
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
