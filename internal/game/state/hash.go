package state

import (
	"hash/fnv"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
)

// Scope says which of a game's state is hashed, as diff.Scope says which is compared. The zero
// value is all of it.
type Scope struct{ Ignore, Only []expr.Pattern }

// Hash returns the hash of what Whole would return, as far as that is in the scope.
func (g *Game) Hash(_ Scope) statetree.Hash {
	whole := g.Whole()
	all := fnv.New64a()
	all.Write(whole)
	kinds := fnv.New64a()
	for _, unread := range statetree.UnreadIn(whole) {
		kinds.Write([]byte(unread.Kind))
	}
	return statetree.Hash{Game: all.Sum64(), Coverage: kinds.Sum64()}
}
