package launch

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// SupervisorCommand is the hidden command under which this program runs Supervise.
const SupervisorCommand = "supervise"

// order is what a supervisor is started with.
type order struct {
	Options Options
	// Ended, if set, is a game to take over in place of starting one, and Call
	// is what to do with it.
	Ended    *rundir.Record
	Call     journal.Call
	Deadline time.Duration
}

// report is a supervisor's one message to the process that started it.
type report struct {
	Game   Launched
	Result json.RawMessage
	Error  *rpc.Error
	// Stays is set if it has a game to look after, error or no.
	Stays bool
}

// StartSupervised starts a game under a supervisor process of its own, so that
// it outlives this one. If this one gives up or dies first, the game is ended.
func StartSupervised(ctx context.Context, o Options) (Launched, error) {
	r, err := delegate(ctx, order{Options: o})
	return r.Game, err
}

// Revive runs one of the owner's verbs on a game that has ended, and its
// supervisor with it. A new one takes over its journal and its checkpoints.
func Revive(ctx context.Context, ended rundir.Record, params catalog.Params, deadline time.Duration) (json.RawMessage, error) {
	call, err := journal.CallOf(params)
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindUsage)
	}
	r, err := delegate(ctx, order{Ended: &ended, Call: call, Deadline: deadline})
	return r.Result, err
}

func delegate(ctx context.Context, o order) (report, error) {
	self, err := os.Executable()
	if err != nil {
		return report{}, rpc.AsError(err, rpc.KindNoGame)
	}
	cmd := exec.Command(self, SupervisorCommand)
	osproc.Detach(cmd)
	in, err := cmd.StdinPipe()
	if err != nil {
		return report{}, rpc.AsError(err, rpc.KindNoGame)
	}
	defer func() { _ = in.Close() }()
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		err = json.NewEncoder(in).Encode(o)
	}
	var r report
	if err == nil {
		defer context.AfterFunc(ctx, func() { _ = in.Close() })()
		err = json.NewDecoder(out).Decode(&r)
	}
	switch {
	case err != nil:
		return report{}, rpc.Errorf(rpc.KindNoGame, "the game's supervisor failed: %v", err)
	case r.Stays:
		_ = cmd.Process.Release()
	default:
		_ = cmd.Wait() // So that nothing is left on return.
	}
	if r.Error != nil {
		return report{}, r.Error
	}
	return r, nil
}

// Supervise is a supervisor's whole life. It reads an order from in, writes a
// report to out, and returns when the game has ended. Cancelling ctx ends it.
func Supervise(ctx context.Context, in io.Reader, out io.Writer) error {
	lines := bufio.NewReader(in)
	line, err := lines.ReadBytes('\n')
	var o order
	if err == nil {
		err = json.Unmarshal(line, &o)
	}
	if err != nil {
		return err
	}
	starting, abandon := context.WithCancel(ctx)
	defer abandon()
	go func() {
		_, _ = io.Copy(io.Discard, lines)
		abandon()
	}()
	g, r, err := o.carryOut(starting)
	if err != nil {
		r.Error = rpc.AsError(err, rpc.KindNoGame)
	}
	if g != nil {
		defer g.Close(rpc.DefaultDeadline)
	}
	if err := json.NewEncoder(out).Encode(r); err != nil || !r.Stays {
		return err
	}
	g.Wait(ctx)
	return nil
}

func (o order) carryOut(ctx context.Context) (g *Game, r report, err error) {
	if o.Ended == nil {
		if g, err = Start(ctx, o.Options); err != nil {
			return nil, r, err
		}
		return g, report{Game: g.Launched(), Stays: true}, nil
	}
	params, err := o.Call.Decode()
	if err == nil {
		g, err = adopt(*o.Ended)
	}
	if err != nil {
		return nil, r, err
	}
	result, err := g.do(ctx, params, o.Deadline, func() bool { return false })
	if r.Stays = g.Record().PID != o.Ended.PID; err == nil {
		r.Result, err = json.Marshal(result)
	}
	return g, r, err
}
