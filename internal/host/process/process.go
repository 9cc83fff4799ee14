package process

import (
	"context"
	"net"
	"os"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// ReapTimeout is how long a process has to be gone once its game has ended.
const ReapTimeout = 5 * time.Second

// Process is one run of a game's program, which this process owns. Any goroutine may use it.
type Process struct {
	// Record does not change once Start has returned.
	Record   rundir.Record
	Headless bool

	// determinism is nil if the game is of a release that keeps no journal.
	determinism *handoff.Determinism
	// covered is set if the program counts coverage.
	covered bool
	// needsSandbox is set if the process must not run without one.
	needsSandbox bool
	// needsDate is set if the process must start at the time that it is given.
	needsDate bool
	dir       rundir.Dir
	// snapshots gets those that the process takes, of a run with this origin. It may be nil.
	// hidden is the spec's Hidden.
	snapshots *Snapshots
	origin    origin
	hidden    bool
	// kill and listener are nil for a process that had ended before it was adopted.
	kill     func()
	listener net.Listener
	// reapTimeout is how long the process has to be gone once its game has ended.
	reapTimeout time.Duration

	// started gets nil when the first frame is drawn, or why it will not be.
	started chan *rpc.Error
	// done is closed when the process is gone. Only then may end and asked be read.
	done chan struct{}
	end  rundir.End
	// asked is set if a client asked the game to exit.
	asked bool
	// retired is set once Abandon has killed the process.
	retired atomic.Bool
}

// Adopt returns the process of a game that has ended, and whose owner has gone.
func Adopt(dir rundir.Dir, ended rundir.Record) *Process {
	p := &Process{Record: ended, dir: dir, done: make(chan struct{}), end: *ended.End, reapTimeout: ReapTimeout}
	close(p.done)
	return p
}

// Seed returns the game's seed, or nil if it has none.
func (p *Process) Seed() *int64 {
	if p.determinism == nil || !p.determinism.Random {
		return nil
	}
	return &p.determinism.Seed
}

// KeepsJournal is false for a game built with a release from before journals.
func (p *Process) KeepsJournal() bool { return p.kill == nil || p.determinism != nil }

// Done is closed when the process is gone.
func (p *Process) Done() <-chan struct{} { return p.done }

func (p *Process) isGone() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// awaitGone waits up to reapTimeout, and reports whether the process is gone.
func (p *Process) awaitGone() bool {
	timer := time.NewTimer(p.reapTimeout)
	defer timer.Stop()
	select {
	case <-p.done:
		return true
	case <-timer.C:
		return false
	}
}

// Ended says how the process ended, and whether a client had asked it to. The error is
// nil if the process is still there. Call it before Close or Discard, which remove the log.
func (p *Process) Ended() (how *rpc.Error, asked bool) {
	if !p.isGone() {
		return nil, false
	}
	return p.exitError(), p.asked
}

// CurrentRecord returns Record, with its End if the process is gone.
func (p *Process) CurrentRecord() rundir.Record {
	record := p.Record
	if !p.isGone() {
		return record
	}
	end := p.end
	if p.retired.Load() {
		// This is shown only if nothing has come to replace the process.
		end.Message = "the game was ended to be launched again, which failed"
	}
	record.End = &end
	return record
}

func (p *Process) exitError() *rpc.Error { return ExitError(p.CurrentRecord()) }

// Explain replaces the error for a game that has gone away with how its process ended.
func (p *Process) Explain(e *rpc.Error) *rpc.Error {
	if !p.awaitGone() {
		return e
	}
	return p.exitError()
}

// Connect returns a client whose errors say how the process ended, if it does.
func (p *Process) Connect(deadline time.Duration) (*rpc.Client, error) {
	if p.isGone() {
		// Its socket may be another game's by now.
		return nil, p.exitError()
	}
	client, err := rpc.Dial(p.Record.Socket)
	if err != nil {
		return nil, p.Explain(rpc.AsError(err, rpc.KindNoGame))
	}
	client.Deadline = deadline
	client.Explain = p.Explain
	return client, nil
}

// Stop asks the game to exit, and kills it if that does not work.
func (p *Process) Stop(deadline time.Duration) {
	if p.isGone() {
		return
	}
	if p.askToExit(deadline) != nil || !p.awaitGone() {
		p.Kill()
	}
}

func (p *Process) askToExit(deadline time.Duration) error {
	client, err := rpc.Dial(p.Record.Socket)
	if err != nil {
		return err
	}
	defer func() { _ = client.Close() }()
	client.Deadline = deadline
	_, err = client.Do(context.Background(), rpc.Exit{})
	return err
}

// Kill ends the process at once, so that the game saves nothing.
func (p *Process) Kill() {
	if !p.isGone() {
		p.kill()
		p.awaitGone()
	}
}

// Retire kills the process, so that one that replays past can take its place. It
// leaves the process alone if the disk has no room for that one. Either way, clients wait
// until the caller calls EndRelaunch on the record.
func (p *Process) Retire(past journal.Journal) error {
	if err := p.Record.BeginRelaunch(); err != nil {
		return noRoomError(err)
	}
	if p.isGone() {
		return nil
	}
	if err := checkRoom(p.dir, past); err != nil {
		return noRoomError(err)
	}
	if p.covered {
		p.saveCoverage()
	}
	p.Abandon()
	return nil
}

// Abandon kills the process as part of a relaunch, so that its end is not put down to the game.
func (p *Process) Abandon() {
	p.Kill()
	p.retired.Store(true)
}

func noRoomError(cause error) error {
	return rpc.Errorf(rpc.KindIO, "the game goes on as it was, since a new one's files cannot be written: %v", cause)
}

// checkRoom writes as much as a new process needs to start, and removes it.
func checkRoom(dir rundir.Dir, past journal.Journal) error {
	const otherFilesSize = 64 << 10
	entries, err := past.Encode()
	if err != nil {
		return err
	}
	claim, err := dir.Claim()
	if err != nil {
		return err
	}
	defer func() { _ = claim.Listener.Close() }()
	trial := claim.Stem + rundir.JournalSuffix
	defer func() { _ = os.Remove(trial) }()
	return os.WriteFile(trial, append(entries, make([]byte, otherFilesSize)...), 0o600)
}

// saveCoverage has the game write its counters, as it would have on exit. A game that
// cannot answer goes uncounted.
func (p *Process) saveCoverage() {
	client, err := p.Connect(ReapTimeout)
	if err != nil {
		return
	}
	_, _ = client.Do(context.Background(), catalog.SaveCoverage{})
	_ = client.Close()
}

// Close stops the game and removes its files. A game that "launch" started and that
// ended unasked stays on record, with its files, for the next command to report.
func (p *Process) Close(deadline time.Duration) {
	endedUnasked := p.isGone() && !p.asked
	if endedUnasked && p.Record.Owner == rundir.OwnerLaunch && p.keepOnRecord() == nil {
		return
	}
	p.Stop(deadline)
	p.Discard()
}

func (p *Process) keepOnRecord() error {
	if err := p.dir.Save(p.CurrentRecord()); err != nil {
		return err
	}
	if !rundir.Listening(p.Record.Socket) {
		_ = os.Remove(p.Record.Socket)
	}
	p.stopListening()
	return nil
}

// Discard removes the record and the files of a process that is gone.
func (p *Process) Discard() {
	p.stopListening()
	record := p.Record
	if record.Log == "" {
		// It failed before it had any files.
		return
	}
	if record.Socket == "" {
		// It may have listened without drawing a frame.
		record.Socket = p.dir.Socket(record.PID)
	}
	p.dir.Forget(record)
}

func (p *Process) stopListening() {
	if p.listener != nil {
		_ = p.listener.Close()
	}
}
