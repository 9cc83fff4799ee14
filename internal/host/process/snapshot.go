package process

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
)

// forkTimeout is how long a game or a snapshot has to fork.
const forkTimeout = 10 * time.Second

// Snapshot is a copy of a game's process that stands still, and from which processes can be started.
type Snapshot struct {
	handoff.Snapshot
	keeper *Snapshots
	origin origin
	// hidden is set if a hidden replay has taken it.
	hidden bool
	conn   net.Conn
	// restoring is held from a request on conn until its answer.
	restoring sync.Mutex

	// forked is closed once process is set. That stays nil if the game could not fork.
	forked  chan struct{}
	process *os.Process
}

// origin is what decides, besides its input, where a run goes.
type origin struct {
	executable string
	stamp      string
	reloads    int
	seed       int64
	hasSeed    bool
	files      string
	home       Home
}

func originOf(spec Spec) origin {
	o := origin{
		executable: spec.Program.Executable,
		stamp:      spec.Program.Stamp,
		reloads:    spec.Reloads,
		files:      spec.Files.Start,
		home:       spec.Home,
	}
	o.home.InUse = false
	if spec.Seed != nil {
		o.seed = *spec.Seed
		o.hasSeed = true
	}
	return o
}

// Start is the function Start for a past that passes the snapshot, which then need be replayed only
// from there. The game is paused. If s is nil or cannot be restored, a new process replays it all.
func (s *Snapshot) Start(ctx context.Context, spec Spec, files OwnerFiles, past journal.Journal) (*Process, error) {
	if s == nil {
		return Start(ctx, spec, files, past)
	}
	p, err := s.Restore(ctx, spec, files, past)
	if err == nil || ctx.Err() != nil {
		return p, err
	}
	return Start(ctx, spec, files, past)
}

// Restore is Start with nothing to fall back on. After a failure the keeper takes no more snapshots.
func (s *Snapshot) Restore(ctx context.Context, spec Spec, files OwnerFiles, past journal.Journal) (*Process, error) {
	s.keeper.noteUse(s)
	p, err := start(ctx, spec, files, past, s)
	// One that was ended meanwhile, as for the budget, says nothing of the others.
	if err != nil && ctx.Err() == nil && s.IsKept() {
		s.keeper.giveUp(fmt.Sprintf("the one of tick %d could not be restored: %v", s.Tick, err))
	}
	return p, err
}

// IsKept reports whether the snapshot is still there.
func (s *Snapshot) IsKept() bool { return s.keeper.has(s) }

// awaitFork waits for the game to take the snapshot that it has offered.
func (s *Snapshot) awaitFork() {
	defer close(s.forked)
	if _, err := s.conn.Write([]byte{1}); err == nil {
		s.process, _ = s.readProcess() // The game's status says why there is none.
	}
}

func (s *Snapshot) exists() bool {
	<-s.forked
	return s.process != nil
}

// fork returns a new child of this process.
func (s *Snapshot) fork(request handoff.Restore) (*os.Process, error) {
	encoded, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	if len(encoded) > handoff.RestoreSize {
		return nil, errors.New("the launch options are too long")
	}
	message := make([]byte, handoff.RestoreSize)
	copy(message, encoded)
	s.restoring.Lock()
	defer s.restoring.Unlock()
	if err := s.conn.SetWriteDeadline(time.Now().Add(forkTimeout)); err != nil {
		return nil, err
	}
	if _, err := s.conn.Write(message); err != nil {
		return nil, err
	}
	return s.readProcess()
}

func (s *Snapshot) readProcess() (*os.Process, error) {
	if err := s.conn.SetReadDeadline(time.Now().Add(forkTimeout)); err != nil {
		return nil, err
	}
	var pid int64
	if err := binary.Read(s.conn, binary.NativeEndian, &pid); err != nil {
		return nil, err
	}
	return os.FindProcess(int(pid))
}

// end ends the snapshot's process. It does not wait.
func (s *Snapshot) end() {
	if s.exists() {
		_ = s.process.Kill() // It may have ended already.
	}
}

// restoreFrom is spawn for a process that is a copy of a snapshot.
func (p *Process) restoreFrom(from *Snapshot, spec Spec) error {
	config, err := p.config(spec)
	if err != nil {
		return err
	}
	request := handoff.Restore{
		Config:    config,
		View:      p.Record.View(),
		Backups:   spec.Files.Backups,
		HomeInUse: spec.Home.InUse,
	}
	child, err := from.fork(request)
	if err != nil {
		return err
	}
	p.kill = func() { osproc.KillGroup(child.Pid) }
	reaped := make(chan exitStatus, 1)
	go func() {
		osproc.AwaitExit(child.Pid)
		state, _ := child.Wait() // It is this process's child, so it can be waited for.
		reaped <- statusOf(state)
	}()
	go p.follow(reaped)
	return nil
}
