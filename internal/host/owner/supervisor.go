package owner

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// SupervisorCommand is the hidden command under which this program runs Supervise.
const SupervisorCommand = "supervise"

// supervisorJob is what a supervisor is started with: a game to start, or else one to revive.
type supervisorJob struct {
	Start process.Spec

	// Ended is the game to take over, and Call the verb to run on it.
	Ended    *rundir.Record
	Call     journal.Call
	Deadline time.Duration
}

// supervisorReply is a supervisor's one message to the process that started it.
type supervisorReply struct {
	Launched Launched
	Result   json.RawMessage
	Error    *rpc.Error
	// Stays is set if the supervisor has a game to own, which it may despite an Error.
	Stays bool
}

// StartSupervised starts a game under a supervisor process, so that the game outlives
// this process. If this one gives up or dies before the first frame, the game is ended.
func StartSupervised(ctx context.Context, spec process.Spec) (Launched, error) {
	reply, err := runSupervisor(ctx, supervisorJob{Start: spec})
	return reply.Launched, err
}

// ReviveSupervised runs one of the owner's verbs on a game that has ended, and its
// supervisor with it. A new supervisor takes over its journal and its checkpoints.
func ReviveSupervised(
	ctx context.Context, ended rundir.Record, params rpc.Params, deadline time.Duration,
) (json.RawMessage, error) {
	call, err := journal.CallOf(params)
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindUsage)
	}
	reply, err := runSupervisor(ctx, supervisorJob{Ended: &ended, Call: call, Deadline: deadline})
	return reply.Result, err
}

// Do runs one of the owner's verbs, as a call on the owner's socket does.
func (g *Game) Do(ctx context.Context, params rpc.Params, deadline time.Duration) (json.RawMessage, error) {
	neverGone := func() bool { return false }
	result, err := request{game: g, deadline: deadline, callerGone: neverGone}.run(ctx, params)
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindNoGame)
	}
	return json.Marshal(result)
}

func runSupervisor(ctx context.Context, job supervisorJob) (supervisorReply, error) {
	self, err := os.Executable()
	if err != nil {
		return supervisorReply{}, rpc.AsError(err, rpc.KindNoGame)
	}
	cmd := exec.Command(self, SupervisorCommand)
	osproc.Detach(cmd)
	reply, err := exchange(ctx, cmd, job)
	if err != nil {
		return supervisorReply{}, rpc.Errorf(rpc.KindNoGame, "the game's supervisor failed: %v", err)
	}
	if reply.Stays {
		// A long-lived caller, such as the MCP server, would otherwise be left with a zombie.
		go func() { _ = cmd.Wait() }()
	} else {
		// Waiting ensures that nothing is left on return.
		_ = cmd.Wait()
	}
	if reply.Error != nil {
		return supervisorReply{}, reply.Error
	}
	return reply, nil
}

// exchange starts a supervisor, sends it its job and reads its reply. Closing its input
// before the reply has come tells it to give up.
func exchange(ctx context.Context, cmd *exec.Cmd, job supervisorJob) (supervisorReply, error) {
	var reply supervisorReply
	in, err := cmd.StdinPipe()
	if err != nil {
		return reply, err
	}
	defer func() { _ = in.Close() }()
	out, err := cmd.StdoutPipe()
	if err != nil {
		return reply, err
	}
	if err := cmd.Start(); err != nil {
		return reply, err
	}
	if err := json.NewEncoder(in).Encode(job); err != nil {
		return reply, err
	}
	stopWatching := context.AfterFunc(ctx, func() { _ = in.Close() })
	defer stopWatching()
	err = json.NewDecoder(out).Decode(&reply)
	return reply, err
}

// Supervise is a supervisor's whole life. It reads a job from in, writes a reply to
// out, and returns when the game has ended. Cancelling ctx ends the game.
func Supervise(ctx context.Context, in io.Reader, out io.Writer) error {
	lines := bufio.NewReader(in)
	line, err := lines.ReadBytes('\n')
	if err != nil {
		return err
	}
	var job supervisorJob
	if err := json.Unmarshal(line, &job); err != nil {
		return err
	}
	starting, giveUp := context.WithCancel(ctx)
	defer giveUp()
	go func() {
		_, _ = io.Copy(io.Discard, lines)
		giveUp()
	}()

	game, reply, err := job.run(starting)
	if err != nil {
		reply.Error = rpc.AsError(err, rpc.KindNoGame)
	}
	if game != nil {
		defer game.Close(rpc.DefaultDeadline)
	}
	if err := json.NewEncoder(out).Encode(reply); err != nil {
		return err
	}
	if reply.Stays {
		game.Wait(ctx)
	}
	return nil
}

// run does the job. The game is nil if there is none to close.
func (j supervisorJob) run(ctx context.Context) (*Game, supervisorReply, error) {
	if j.Ended == nil {
		game, err := Start(ctx, j.Start)
		if err != nil {
			return nil, supervisorReply{}, err
		}
		return game, supervisorReply{Launched: game.Launched(), Stays: true}, nil
	}
	params, err := j.Call.Decode()
	if err != nil {
		return nil, supervisorReply{}, err
	}
	game, err := Adopt(*j.Ended)
	if err != nil {
		return nil, supervisorReply{}, err
	}
	result, err := game.Do(ctx, params, j.Deadline)
	return game, supervisorReply{Result: result, Stays: game.Record().PID != j.Ended.PID}, err
}
