package launch

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// process is one run of a game's program. Any goroutine may use it.
type process struct {
	// Record is complete, but for its End, once start has returned, and so is seeded.
	Record   rundir.Record
	Headless bool
	seeded   *handoff.Determinism // Nil if the game is of a release that keeps no journal.
	covered  bool

	dir      rundir.Dir
	cmd      *exec.Cmd
	listener net.Listener

	// started gets nil when the first frame is drawn, or why it will not be.
	started chan *rpc.Error
	// done is closed when the process is gone; end and asked are then set.
	done  chan struct{}
	end   rundir.End
	asked bool // A client asked it to exit.
}

// start runs a game that is to replay past, and waits for its first frame. Every
// error is an *rpc.Error, and leaves nothing behind. shared has the files that
// last from one process to the next.
func start(ctx context.Context, o Options, shared rundir.Record, past journal.Journal) (*process, error) {
	p := &process{Headless: o.Headless || !handoff.HasDisplay(), started: make(chan *rpc.Error, 1), done: make(chan struct{})}
	if err := p.spawn(o, shared, past); err != nil {
		p.discard()
		return nil, rpc.AsError(err, rpc.KindNoGame)
	}

	limit := cmp.Or(o.Timeout, DefaultTimeout)
	timeout := time.NewTimer(limit)
	defer timeout.Stop()
	var failure *rpc.Error
	select {
	case failure = <-p.started:
	case <-p.done:
		select {
		case failure = <-p.started: // It drew a frame first, or said why not.
		default:
			failure = p.endedEarly(o.Program)
		}
	case <-ctx.Done():
		failure = rpc.Errorf(rpc.KindInterrupted, "interrupted while starting %s", o.Program.Target)
	case <-timeout.C:
		failure = rpc.Errorf(rpc.KindStalled, "%s has drawn no frame after %v; allow it longer with a larger timeout%s",
			o.Program.Target, limit, wrapperHint(o.Program))
		failure.Output = locate.Tail(p.Record.Log)
	}
	if failure != nil {
		p.kill()
		p.discard()
		return nil, failure
	}
	return p, nil
}

func (p *process) endedEarly(program build.Program) *rpc.Error {
	e := &rpc.Error{Kind: rpc.KindExited, Output: locate.Tail(p.Record.Log)}
	if p.end.Failed {
		e.Kind = rpc.KindCrashed
	}
	e.Message = fmt.Sprintf("%s ended before its first frame (%s)%s", program.Target, p.end.Status, wrapperHint(program))
	if cause := p.end.Cause; cause != "" {
		e.Message = fmt.Sprintf("%s could not start: %s", program.Target, cause)
		// Most games print the same error as they leave.
		if last, _, _ := strings.Cut(cause, "\n"); strings.Count(e.Output, "\n") == strings.Count(cause, "\n") && strings.Contains(e.Output, last) {
			e.Output = ""
		}
	}
	return e
}

func wrapperHint(program build.Program) string {
	if program.Wrapper {
		return "; it is not a game itself, so it must start one that is built against the fork"
	}
	return ""
}

// spawn starts the process and the goroutine that looks after it.
func (p *process) spawn(o Options, shared rundir.Record, past journal.Journal) (err error) {
	if p.dir, err = rundir.Open(); err != nil {
		return err
	}
	if err := makeRoom(p.dir, o); err != nil {
		return err
	}
	claim, err := p.dir.Claim()
	if err != nil {
		return err
	}
	p.listener, p.Record = claim.Listener, rundir.Record{
		Name: o.Name, Target: o.Program.Target, Program: o.Program.Executable, Owner: o.Owner, Started: time.Now(), OwnerSocket: claim.Socket,
		Log: claim.Stem + rundir.LogSuffix, Journal: claim.Stem + rundir.JournalSuffix, History: shared.History, Control: shared.Control,
	}
	// Appending lets the game empty the file when it grows large.
	output, err := os.OpenFile(p.Record.Log, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer func() { _ = output.Close() }()
	entries, err := past.Encode()
	if err == nil {
		err = os.WriteFile(p.Record.Journal, entries, 0o600)
	}
	if err != nil {
		return err
	}

	config := handoff.Config{
		OwnerSocket: p.Record.OwnerSocket, RuntimeDir: string(p.dir), Log: p.Record.Log,
		Name: o.Name, Paused: o.Paused, Headless: p.Headless, GPU: o.GPU, Width: o.Size.Width, Height: o.Size.Height,
		RenderAll: o.RenderAll, SkipDraw: o.SkipDraw && o.Trace == "",
		Desktop: o.Desktop, Journal: p.Record.Journal, Trace: o.Trace, Control: shared.Control, History: shared.History,
	}
	if config.Socket = socketFor(o); config.Socket != "" {
		if config.Socket, err = filepath.Abs(config.Socket); err != nil {
			return err
		}
	}
	encoded, err := json.Marshal(config)
	if err != nil {
		return err
	}
	p.cmd = exec.Command(o.Program.Executable, o.Args...)
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = o.Dir, output, output
	environ, err := o.Home.enter(p.cmd.Environ(), o.Program.Wrapper)
	if err != nil {
		return err
	}
	if p.covered = o.CoverDir != ""; p.covered {
		environ = append(environ, catalog.EnvCoverDir+"="+o.CoverDir)
	}
	p.cmd.Env = slices.Concat(environ, o.Env, []string{
		haltOnRace(slices.Concat(environ, o.Env)),
		handoff.Env + "=" + string(encoded), handoff.EnvDeterminism + "=" + o.settings().Variable(!o.Paused),
	})
	osproc.Detach(p.cmd)
	if o.Program.Wrapper {
		osproc.Tie(p.cmd) // A game watches its owner itself, and tidies up as it goes.
	}

	spawned, reaped := make(chan error), make(chan struct{})
	go func() {
		runtime.LockOSThread() // For Tie.
		defer runtime.UnlockOSThread()
		err := p.cmd.Start()
		if spawned <- err; err == nil {
			_ = p.cmd.Wait() // The status is in ProcessState.
			close(reaped)
		}
	}()
	if err := <-spawned; err != nil {
		return fmt.Errorf("cannot start %s: %w", o.Program.Target, err)
	}
	go p.supervise(reaped)
	return nil
}

// haltOnRace returns the variable that ends a game at its first data race, unless environ says
// otherwise. The detector's own verdict is an exit status, which log.Fatal and a reset both lose.
func haltOnRace(environ []string) string {
	return strings.TrimSpace("GORACE=halt_on_error=1 " + variables(environ)["GORACE"])
}

// socketFor returns the path asked for, by option or in the game's own variables.
func socketFor(o Options) string {
	env := variables(o.Env)
	return cmp.Or(o.Socket, env[rundir.EnvSocket], env[rundir.EnvCompatSocket])
}

// variables returns settings of the form KEY=VALUE by key. The last of a key counts.
func variables(settings []string) map[string]string {
	env := map[string]string{}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		env[key] = value
	}
	return env
}

// makeRoom checks what can be checked before starting, and stops games that
// ended earlier from being reported in place of the new one.
func makeRoom(dir rundir.Dir, o Options) error {
	if info, err := os.Stat(cmp.Or(o.Dir, ".")); err != nil || !info.IsDir() {
		return rpc.Errorf(rpc.KindUsage, "the game cannot run in %s: there is no such folder", o.Dir)
	}
	if _, err := rpc.ParseSize(o.Size.String()); o.Size != (rpc.Size{}) && err != nil {
		return rpc.AsError(err, rpc.KindUsage)
	}
	games, err := locate.Games(dir)
	if err != nil {
		return err
	}
	for _, other := range games {
		if other.Alive && o.Name != "" && other.Name == o.Name {
			return rpc.Errorf(rpc.KindUsage, "a game named %q is already running (pid %d); end it or choose another name", o.Name, other.PID)
		}
		if o.Owner == rundir.OwnerLaunch && other.End != nil && !other.End.Superseded {
			other.End.Superseded = true
			if err := dir.Save(other.Record); err != nil {
				return err
			}
		}
	}
	return nil
}
