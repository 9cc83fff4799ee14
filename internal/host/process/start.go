package process

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// OwnerFiles names what lasts from one of a game's processes to the next. It is zero
// for a process that nothing will replace.
type OwnerFiles struct {
	// History is the file of launch options and checkpoints.
	History string
	// Control is the socket on which the owner answers verbs.
	Control string
	// Snapshots keeps the game's snapshots.
	Snapshots *Snapshots
}

// Start runs a game that is to replay past, and waits for its first frame. Every
// error is an *rpc.Error, and leaves nothing behind.
func Start(ctx context.Context, spec Spec, files OwnerFiles, past journal.Journal) (*Process, error) {
	return start(ctx, spec, files, past, nil)
}

// start restores a snapshot, or runs the program if from is nil.
func start(ctx context.Context, spec Spec, files OwnerFiles, past journal.Journal, from *Snapshot) (*Process, error) {
	p := &Process{
		snapshots:    files.Snapshots,
		origin:       originOf(spec),
		hidden:       spec.Hidden,
		Headless:     spec.Headless || !handoff.HasDisplay(),
		covered:      spec.CoverDir != "",
		needsSandbox: spec.Sandbox,
		needsDate:    spec.Time != "",
		reapTimeout:  ReapTimeout,
		started:      make(chan *rpc.Error, 1),
		done:         make(chan struct{}),
	}
	claim, err := p.claimFiles(spec, files)
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindNoGame)
	}
	if spec.Name != "" {
		// From the first frame on, the game's record holds the name.
		lock := claim.NameLock(spec.Name)
		defer lock.Unlock()
		if err := awaitName(ctx, lock, spec); err != nil {
			p.Discard()
			return nil, rpc.AsError(err, rpc.KindNoGame)
		}
	}
	if err := p.spawn(spec, past, from); err != nil {
		p.Discard()
		return nil, rpc.AsError(err, rpc.KindNoGame)
	}
	if failure := p.awaitFirstFrame(ctx, spec); failure != nil {
		p.Kill()
		p.Discard()
		return nil, failure
	}
	return p, nil
}

// spawn starts the process and the goroutine that follows it.
func (p *Process) spawn(spec Spec, past journal.Journal, from *Snapshot) error {
	if info, err := os.Stat(cmp.Or(spec.Dir, ".")); err != nil || !info.IsDir() {
		return rpc.Errorf(rpc.KindUsage, "the game cannot run in %s: there is no such folder", spec.Dir)
	}
	if err := checkLibraryMode(spec); err != nil {
		return err
	}
	if err := p.makeRoom(spec); err != nil {
		return err
	}
	// Appending lets the game empty the file when it grows large.
	output, err := disk.OpenRemovable(p.Record.Log, os.O_WRONLY|os.O_APPEND|os.O_CREATE)
	if err != nil {
		return err
	}
	defer func() { _ = output.Close() }()
	entries, err := past.Encode()
	if err != nil {
		return err
	}
	if err := os.WriteFile(p.Record.Journal, entries, 0o600); err != nil {
		return err
	}
	if err := spec.Home.restore(); err != nil {
		return err
	}
	filesEnv, err := p.prepareFiles(spec, past.Tick > 0)
	if err != nil {
		return err
	}
	if from != nil {
		return p.restoreFrom(from, spec)
	}
	if spec.Browser {
		return p.openInBrowser(spec)
	}

	cmd := exec.Command(spec.Program.Executable, spec.Args...)
	cmd.Dir = spec.Dir
	cmd.Stdout = output
	cmd.Stderr = output
	if cmd.Env, err = p.environment(spec, cmd.Environ()); err != nil {
		return err
	}
	cmd.Env = append(cmd.Env, filesEnv...)
	osproc.Detach(cmd)
	lifetime := osproc.EndsItself
	if spec.Program.Wrapper {
		// A game watches its owner itself, and tidies up as it goes. A wrapper does not.
		lifetime = osproc.Tied
	}
	reaped, err := startOnOwnThread(cmd, lifetime)
	if err != nil {
		return fmt.Errorf("cannot start %s: %w", spec.Program.Target, err)
	}
	p.kill = func() { osproc.KillGroup(cmd.Process.Pid) }
	go func() {
		p.follow(reaped)
		osproc.Release(cmd.Process.Pid)
	}()
	return nil
}

// claimFiles names the process's files, and listens for its reports.
func (p *Process) claimFiles(spec Spec, files OwnerFiles) (rundir.Claim, error) {
	var err error
	if p.dir, err = rundir.Open(); err != nil {
		return rundir.Claim{}, err
	}
	claim, err := p.dir.Claim()
	if err != nil {
		return rundir.Claim{}, err
	}
	p.listener = claim.Listener
	p.Record = rundir.Record{
		Name:        spec.Name,
		Target:      spec.Program.Target,
		Program:     spec.Program.Executable,
		Project:     spec.Project,
		Owner:       spec.Owner,
		Started:     time.Now(),
		OwnerSocket: claim.Socket,
		Log:         claim.Stem + rundir.LogSuffix,
		Journal:     claim.Stem + rundir.JournalSuffix,
		History:     files.History,
		Control:     files.Control,
	}
	return claim, nil
}

// awaitName waits until no other game of the spec's name is starting.
func awaitName(ctx context.Context, lock rundir.NameLock, spec Spec) error {
	timeout := time.NewTimer(cmp.Or(spec.Timeout, DefaultTimeout))
	defer timeout.Stop()
	for {
		if held, err := lock.TryLock(); held || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return interruptedStart(ctx, spec.Program)
		case <-timeout.C:
			return rpc.Errorf(rpc.KindUsage, "a game named %q is already starting; choose another name", spec.Name)
		case <-time.After(pollInterval):
		}
	}
}

func interruptedStart(ctx context.Context, program build.Program) *rpc.Error {
	return rpc.Errorf(rpc.KindInterrupted, "%s while starting %s", realtime.Interruption(ctx), program.Target)
}

// makeRoom refuses a name that is in use, and stops games that ended earlier from
// being reported in place of the new one.
func (p *Process) makeRoom(spec Spec) error {
	games, err := Games(p.dir)
	if err != nil {
		return err
	}
	for _, other := range games {
		if isSameGame(other.Record, p.Record) {
			continue
		}
		if other.IsRunning() && spec.Name != "" && other.Name == spec.Name {
			return rpc.Errorf(rpc.KindUsage,
				"a game named %q is already running (pid %d); end it or choose another name", spec.Name, other.PID)
		}
		if spec.Owner == rundir.OwnerLaunch && other.End != nil && !other.End.Superseded {
			other.End.Superseded = true
			if err := p.dir.Save(other.Record); err != nil {
				return err
			}
		}
	}
	return nil
}

// startOnOwnThread starts cmd from a thread that lasts as long as it does, which
// osproc.Tied needs. The channel gets how it has ended.
func startOnOwnThread(cmd *exec.Cmd, lifetime osproc.Lifetime) (<-chan exitStatus, error) {
	started := make(chan error)
	reaped := make(chan exitStatus, 1)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := osproc.Start(cmd, lifetime)
		started <- err
		if err == nil {
			osproc.AwaitExit(cmd.Process.Pid)
			_ = cmd.Wait() // The status is in ProcessState.
			reaped <- statusOf(cmd.ProcessState)
		}
	}()
	return reaped, <-started
}

// awaitFirstFrame returns nil once the game has drawn, or else why it has not.
func (p *Process) awaitFirstFrame(ctx context.Context, spec Spec) *rpc.Error {
	program := spec.Program
	limit := cmp.Or(spec.Timeout, DefaultTimeout)
	if spec.Browser {
		limit += browserStartTime
	}
	timeout := time.NewTimer(limit)
	defer timeout.Stop()
	select {
	case failure := <-p.started:
		return failure
	case <-p.done:
		// The game may have drawn a frame just before it ended, or said why not.
		if len(p.started) > 0 {
			return <-p.started
		}
		return p.endedEarly(program)
	case <-ctx.Done():
		return interruptedStart(ctx, program)
	case <-timeout.C:
		failure := rpc.Errorf(rpc.KindStalled, "%s has drawn no frame after %v; allow it longer with a larger timeout%s",
			program.Target, limit, wrapperHint(program)+pageHint(spec))
		failure.Output = Tail(p.Record.Log)
		failure.Cause = &rpc.Cause{Kind: rpc.CauseStall}
		return failure
	}
}

// endedEarly explains a process that has ended before its first frame.
func (p *Process) endedEarly(program build.Program) *rpc.Error {
	e := p.exitError()
	account := p.end.Message
	if account == "" {
		e.Message = fmt.Sprintf("%s ended before its first frame (%s)%s", program.Target, p.end.Status, wrapperHint(program))
		return e
	}
	e.Message = fmt.Sprintf("%s could not start: %s", program.Target, account)
	// Most games print the same error as they leave, and it need not be shown twice.
	firstLine, _, _ := strings.Cut(account, "\n")
	if strings.Count(e.Output, "\n") == strings.Count(account, "\n") && strings.Contains(e.Output, firstLine) {
		e.Output = ""
	}
	return e
}

func wrapperHint(program build.Program) string {
	if program.Wrapper {
		return "; it is not a game itself, so it must start one that is built against the fork"
	}
	return ""
}
