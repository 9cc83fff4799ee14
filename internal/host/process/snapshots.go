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
// and a series that thins out towards the past. The zero value is ready for use. Any goroutine may use it.
type Snapshots struct {
	mu sync.Mutex
	// kept is in the order of arrival, which for the series is that of their ticks.
	kept []*Snapshot
	// failure says why no more are taken. It is empty until one could not be restored.
	failure string
	closed  bool
	// running counts the snapshots whose processes and files are still there.
	running sync.WaitGroup
}

// obstacle says why a process is not to take snapshots, or returns "". s may be nil.
func (s *Snapshots) obstacle(spec Spec) string {
	switch {
	case s == nil:
		return "the process is a hidden replay"
	case cmp.Or(spec.Env[handoff.EnvSnapshots], os.Getenv(handoff.EnvSnapshots)) != "1":
		return handoff.EnvSnapshots + " is not 1"
	case spec.Program.Wrapper:
		return "another program starts the game"
	case spec.CoverDir != "":
		return "the game counts coverage"
	case spec.Trace != "" || spec.Lockstep != nil:
		return "the game is being verified"
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.failure
}

// accept takes over the connection on which a process has offered a snapshot. s may be nil.
func (s *Snapshots) accept(conn net.Conn, offer handoff.Snapshot, from origin) {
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
	snapshot := &Snapshot{Snapshot: offer, keeper: s, origin: from, conn: conn, forked: make(chan struct{})}
	s.kept = append(s.kept, snapshot)
	s.running.Go(func() { s.follow(snapshot) })
}

// follow sees a snapshot through its life.
func (s *Snapshots) follow(snapshot *Snapshot) {
	snapshot.awaitFork()
	if snapshot.exists() {
		s.thin()
		_, _ = snapshot.process.Wait()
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
		return snapshot.origin != originOf(spec) || !route.Passes(snapshot.Position)
	})
	slices.SortStableFunc(kept, func(a, b *Snapshot) int { return cmp.Compare(a.Tick, b.Tick) })
	return kept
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
