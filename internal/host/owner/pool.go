package owner

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strconv"
	"sync/atomic"

	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// Pool keeps the snapshots of a job that plays many short games, so that each can start where another has been.
// When they are too many, the longest unused go. Any goroutine may use it.
type Pool struct {
	snapshots *process.Snapshots
	// home is that of all the games, since a snapshot may hold its path. Each game's sandbox takes what it writes there.
	home      process.Home
	removeDir func()
	// count numbers the snapshots.
	count atomic.Int64
}

// Snapshot is a moment of one of a pool's games.
type Snapshot struct {
	snapshot *process.Snapshot
	past     journal.Journal
}

// IsKept reports whether the pool still has the snapshot.
func (s *Snapshot) IsKept() bool { return s.snapshot.IsKept() }

// NewPool returns an empty pool. The caller must Close it, after its games.
func NewPool() (*Pool, error) {
	dir, removeDir, err := rundir.Scratch()
	if err != nil {
		return nil, err
	}
	p := &Pool{
		snapshots: process.NewSnapshots(dir),
		home:      process.Home{Dir: filepath.Join(dir, "home"), Shared: true},
		removeDir: removeDir,
	}
	if err := p.home.Restore(); err != nil {
		removeDir()
		return nil, err
	}
	return p, nil
}

// Start is the function Start for a game with a sandbox and an empty home folder, whose snapshots the pool keeps.
// If from is not nil, the game is a copy of that, which must be of a game with the same spec.
func (p *Pool) Start(ctx context.Context, spec process.Spec, from *Snapshot) (*Game, error) {
	spec.PrivateHome = false
	spec.Home = p.home
	spec.Isolated = true
	return start(ctx, spec, p, from)
}

// Failure says why the pool keeps no more snapshots, or returns "" if all could be restored.
func (p *Pool) Failure() string { return p.snapshots.Failure() }

// Close ends the snapshots and removes their files.
func (p *Pool) Close() {
	p.snapshots.Close()
	p.removeDir()
}

// Snapshot takes a snapshot of a pool's game, which must be at rest. The error says why there is none.
func (g *Game) Snapshot(ctx context.Context) (*Snapshot, error) {
	g.busy.Lock()
	defer g.busy.Unlock()
	r := request{game: g, deadline: rpc.DefaultDeadline}
	name := strconv.FormatInt(g.pool.count.Add(1), 10)
	r.takeSnapshot(ctx, name)
	// The game answers this only once it has forked.
	now, err := r.look(ctx, false)
	if err = cmp.Or(err, now.Failure); err != nil {
		return nil, err
	}
	if taken := g.pool.snapshots.Checkpoint(name); taken != nil {
		return &Snapshot{snapshot: taken, past: now.Past}, nil
	}
	status := r.status(ctx).Snapshots
	if status == nil {
		return nil, errors.New("the game was built with an older release")
	}
	return nil, errors.New(cmp.Or(status.Obstacle, "it would take too much memory"))
}
