package session

import (
	"context"

	"github.com/ebipilot/ebipilot/internal/host/owner"
)

type (
	// Pool keeps snapshots for a job that plays many short games.
	Pool = owner.Pool
	// Snapshot is a moment of one of a pool's games.
	Snapshot = owner.Snapshot
)

// NewPool returns an empty pool. The caller must Close it, after its games.
func NewPool() (*Pool, error) { return owner.NewPool() }

// LaunchIn is [Built.Launch] for a game with a sandbox and an empty home folder, whose snapshots a pool keeps.
// If from is not nil, the game is a copy of that, which must be of a game that was launched alike.
func (b Built) LaunchIn(ctx context.Context, pool *Pool, from *Snapshot) (*Session, error) {
	return b.launch(ctx, func(ctx context.Context) (*owner.Game, error) { return pool.Start(ctx, b.spec(), from) })
}

// Snapshot takes a snapshot of a game that is in a pool, and at rest. The error says why there is none.
func (s *Session) Snapshot(ctx context.Context) (*Snapshot, error) { return s.owner().Snapshot(ctx) }
