package process

import (
	"cmp"
	"net"
	"os"
	"slices"
	"sync"

	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
)

// Snapshots keeps the snapshots of one game, through all of its processes: one for each checkpoint,
// and a series that thins out towards the past. Any goroutine may use it.
type Snapshots struct {
	// dir is the folder for their files.
	dir string

	mu sync.Mutex
	// kept is in the order in which they were last taken or restored.
	kept []*Snapshot
	// failure says why no more are taken. It is empty until one could not be restored.
	failure string
	closed  bool
	// running counts the snapshots whose processes and files are still there.
	running sync.WaitGroup
}

// NewSnapshots returns a keeper whose snapshots save their files in a folder. The caller must Close it.
func NewSnapshots(dir string) *Snapshots { return &Snapshots{dir: dir} }

// obstacle says why a process is not to take snapshots, or returns "". s may be nil.
func (s *Snapshots) obstacle(spec Spec) string {
	switch {
	case s == nil:
		return "nothing would go back to them"
	case cmp.Or(spec.Env[handoff.EnvSnapshots], os.Getenv(handoff.EnvSnapshots)) == "0":
		return handoff.EnvSnapshots + " is 0"
	case spec.Program.Wrapper:
		return "another program starts the game"
	case spec.Trace != "" || spec.Lockstep != nil:
		return "the game is being verified"
	}
	return s.Failure()
}

// Failure says why no more snapshots are taken, or returns "" if all could be restored.
func (s *Snapshots) Failure() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.failure
}

// accept takes over the connection on which a process has offered a snapshot. s may be nil.
func (s *Snapshots) accept(conn net.Conn, offer handoff.Snapshot, from *Process) {
	if s == nil {
		_ = conn.Close()
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		_ = conn.Close()
		return
	}
	snapshot := &Snapshot{
		Snapshot: offer,
		keeper:   s,
		origin:   from.origin,
		hidden:   from.hidden,
		conn:     conn,
		forked:   make(chan struct{}),
	}
	s.kept = append(s.kept, snapshot)
	s.running.Go(func() { s.follow(snapshot) })
}

// follow sees a snapshot through its life.
func (s *Snapshots) follow(snapshot *Snapshot) {
	snapshot.awaitFork()
	if snapshot.exists() {
		living.add(snapshot)
		s.thin()
		_, _ = snapshot.process.Wait()
		living.remove(snapshot)
	}
	s.drop(func(other *Snapshot) bool { return other == snapshot })
	_ = snapshot.conn.Close()
	_ = os.RemoveAll(snapshot.Files) // What is left goes with the game's other files.
}

// list returns the snapshots that exist, once those that have been offered do.
func (s *Snapshots) list() []*Snapshot {
	s.mu.Lock()
	kept := slices.Clone(s.kept)
	s.mu.Unlock()
	return slices.DeleteFunc(kept, func(snapshot *Snapshot) bool { return !snapshot.exists() })
}

func (s *Snapshots) has(snapshot *Snapshot) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Contains(s.kept, snapshot)
}

// noteUse makes a snapshot the last to go for the budget.
func (s *Snapshots) noteUse(snapshot *Snapshot) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.Index(s.kept, snapshot); i >= 0 {
		s.kept = append(slices.Delete(s.kept, i, i+1), snapshot)
	}
}

// drop ends the snapshots that a function picks.
func (s *Snapshots) drop(picks func(*Snapshot) bool) {
	var dropped []*Snapshot
	s.mu.Lock()
	s.kept = slices.DeleteFunc(s.kept, func(snapshot *Snapshot) bool {
		isPicked := picks(snapshot)
		if isPicked {
			dropped = append(dropped, snapshot)
		}
		return isPicked
	})
	s.mu.Unlock()
	for _, snapshot := range dropped {
		snapshot.end()
	}
}

// OnTheWay returns the snapshots that a replay of past would pass, by their ticks.
func (s *Snapshots) OnTheWay(spec Spec, past journal.Journal) []*Snapshot {
	kept := s.list()
	if len(kept) == 0 {
		return nil
	}
	route := past.Route()
	kept = slices.DeleteFunc(kept, func(snapshot *Snapshot) bool {
		serves := snapshot.origin == originOf(spec) && (spec.Hidden || !snapshot.hidden)
		return !serves || !route.Passes(snapshot.Position)
	})
	slices.SortStableFunc(kept, byTick)
	return kept
}

func byTick(a, b *Snapshot) int { return cmp.Compare(a.Tick, b.Tick) }

// Checkpoint returns a checkpoint's snapshot, or nil if it has none.
func (s *Snapshots) Checkpoint(name string) *Snapshot {
	for _, snapshot := range s.list() {
		if snapshot.Checkpoint == name {
			return snapshot
		}
	}
	return nil
}

// Latest returns the last of some snapshots, which are by their ticks, that is no later than a tick, or nil.
func Latest(snapshots []*Snapshot, tick int64) *Snapshot {
	for _, snapshot := range slices.Backward(snapshots) {
		if snapshot.Tick <= tick {
			return snapshot
		}
	}
	return nil
}

// KeepOnly ends the series, but for some snapshots. Those of checkpoints stay.
func (s *Snapshots) KeepOnly(wanted []*Snapshot) {
	s.drop(func(snapshot *Snapshot) bool { return snapshot.Checkpoint == "" && !slices.Contains(wanted, snapshot) })
}

// DropCheckpoint ends a checkpoint's snapshot, if it has one.
func (s *Snapshots) DropCheckpoint(name string) {
	s.drop(func(snapshot *Snapshot) bool { return snapshot.Checkpoint == name })
}

// DropAll ends every snapshot.
func (s *Snapshots) DropAll() { s.drop(func(*Snapshot) bool { return true }) }

// giveUp ends every snapshot, and has later processes take none.
func (s *Snapshots) giveUp(why string) {
	s.mu.Lock()
	s.failure = cmp.Or(s.failure, why)
	s.mu.Unlock()
	s.DropAll()
}

// Close ends every snapshot, and returns when their processes and files are gone.
func (s *Snapshots) Close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.DropAll()
	s.running.Wait()
}
