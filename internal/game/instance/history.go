package instance

import (
	"time"

	"github.com/ebipilot/ebipilot/internal/game/replay"
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/game/verbs"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

// maxCostInWindow is the longest pause that a person who plays in a window would not notice.
const maxCostInWindow = 4 * time.Millisecond

// history does the work between ticks that makes going back quicker. It belongs to the game loop.
type history struct {
	game     *verbs.Game
	scope    state.Scope
	schedule replay.Schedule
	// hasHashed is true once the state has been hashed.
	hasHashed bool
}

func newHistory(game *verbs.Game) *history {
	// An exporter may change the game, so it must not be called at ticks that differ from run to run.
	h := &history{game: game, scope: state.Scope{NoExporters: true}}
	// The host has parsed these paths too, and starts no game if one is malformed.
	h.scope.Ignore, _ = expr.ParsePatterns(game.Process.Config.Ignore)
	return h
}

// follow has the loop call afterTick, if the game may be taken back.
func (h *history) follow() {
	if h.game.Process.Config.GoesBack {
		h.game.Loop.AfterEachTick(h.afterTick)
	}
}

func (h *history) afterTick(took time.Duration) error {
	game := h.game
	if !h.schedule.Play(took) || !game.Recorder.Live() {
		return nil
	}
	isWatched := !game.Process.Config.Headless && game.Loop.Paced()
	if isWatched && h.schedule.Cost() > maxCostInWindow {
		return nil
	}
	game.Loop.Aside(func() {
		hash, cost := h.timedHash()
		game.Recorder.AddHash(hash)
		h.schedule.Done(cost)
	})
	return nil
}

// timedHash gives the first hash no cost. That one reads the program's symbols, and so says nothing of the next.
func (h *history) timedHash() (hash uint64, cost time.Duration) {
	isFirst := !h.hasHashed
	start := realtime.Elapsed()
	hash = h.hashState()
	if isFirst {
		return hash, 0
	}
	return hash, realtime.Elapsed() - start
}

func (h *history) hashState() (hash uint64) {
	h.hasHashed = true
	h.game.Loop.Hold(func() { hash = h.game.Root.Hash(h.scope).Game })
	return hash
}
