package launch

import (
	"context"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// Past is the run of a game whose process has ended.
type Past struct {
	options Options
	journal journal.Journal
}

// PastOf reads a run from the files that its record names.
func PastOf(r rundir.Record) (p Past, err error) {
	if p.options, err = OptionsIn(r.History); err != nil {
		return p, err
	}
	if p.journal, err = journal.Read(r.Journal, 0); err != nil {
		return p, rpc.AsError(err, rpc.KindIO)
	}
	return p, nil
}

// Tick returns the last tick that was started.
func (p Past) Tick() int64 { return p.journal.Tick }

// Revisit plays the run to a process that nobody else sees, and calls visit at
// each of ticks, which must ascend.
func (p Past) Revisit(ctx context.Context, deadline time.Duration, ticks []int64, visit func(tick int64, game *rpc.Client) error) error {
	o := p.options
	o.CoverDir = "" // The run has been counted.
	return unseen(ctx, o, p.journal, func(replay *process) error {
		client, err := replay.connect(deadline)
		if err != nil {
			return err
		}
		defer func() { _ = client.Close() }()
		at := int64(1)
		for _, tick := range ticks {
			if _, err := rpc.Call(ctx, client, rpc.Step{Ticks: tick - at}); err != nil {
				return err
			}
			if err := visit(tick, client); err != nil {
				return err
			}
			at = tick
		}
		return nil
	})
}

// unseen starts a headless, paused process that is to replay past, and kills it once use returns.
func unseen(ctx context.Context, o Options, past journal.Journal, use func(*process) error) error {
	o.Name, o.Socket, o.Trace, o.Owner, o.Headless, o.Paused = "", "", "", rundir.OwnerTest, true, true
	p, err := start(ctx, o, rundir.Record{}, past)
	if err != nil {
		return err
	}
	defer p.discard()
	defer p.kill()
	return use(p)
}
