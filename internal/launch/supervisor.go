package launch

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/proc"
	"github.com/ebipilot/ebipilot/rpc"
)

// SupervisorCommand is the hidden command under which this program runs Supervise.
const SupervisorCommand = "supervise"

// Launched describes a game that has started.
type Launched struct {
	rpc.Reply
	PID      int    `json:"pid"`
	Socket   string `json:"socket"`
	Name     string `json:"name,omitempty"`
	Paused   bool   `json:"paused"`
	Headless bool   `json:"headless"`
}

// Launched describes g as it was when Start returned.
func (g *Game) Launched(o Options) Launched {
	return Launched{rpc.Reply{Tick: 1}, g.Record.PID, g.Record.Socket, o.Name, o.Paused, g.Headless}
}

// report is a supervisor's one message to the process that started it.
type report struct {
	Game  Launched
	Error *rpc.Error
}

// StartSupervised starts a game under a supervisor process of its own, so that
// it outlives this one. If this one gives up or dies first, the game is ended.
func StartSupervised(ctx context.Context, o Options) (Launched, error) {
	self, err := os.Executable()
	if err == nil {
		o.Dir, err = filepath.Abs(o.Dir)
	}
	if err != nil {
		return Launched{}, rpc.AsError(err, rpc.KindNoGame)
	}
	cmd := exec.Command(self, SupervisorCommand)
	proc.Detach(cmd)
	in, err := cmd.StdinPipe()
	if err != nil {
		return Launched{}, rpc.AsError(err, rpc.KindNoGame)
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
		return Launched{}, rpc.Errorf(rpc.KindNoGame, "the game's supervisor failed: %v", err)
	case r.Error != nil:
		_ = cmd.Wait() // So that nothing is left on return.
		return Launched{}, r.Error
	}
	return r.Game, cmd.Process.Release()
}

// Supervise is a supervisor's whole life. It reads Options from in, writes a
// report to out, and returns when the game has ended. Cancelling ctx ends it.
func Supervise(ctx context.Context, in io.Reader, out io.Writer) error {
	lines := bufio.NewReader(in)
	line, err := lines.ReadBytes('\n')
	var o Options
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
	g, err := Start(starting, o)
	if err != nil {
		return json.NewEncoder(out).Encode(report{Error: rpc.AsError(err, rpc.KindNoGame)})
	}
	defer g.Close(rpc.DefaultDeadline)
	if err := json.NewEncoder(out).Encode(report{Game: g.Launched(o)}); err != nil {
		return err
	}
	select {
	case <-g.Done():
	case <-ctx.Done():
	}
	return nil
}
