package instance

import (
	"os"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/replay"
	"github.com/ebipilot/ebipilot/internal/game/snapshot"
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/game/verbs"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

const (
	// maxCostInWindow is the longest pause that a person who plays in a window would not notice.
	maxCostInWindow = 4 * time.Millisecond
	// ticksBeforeStop is how far before the end of a step the work may be done early.
	ticksBeforeStop = 16
)

// ticksBeforeTarget has the same for a replay.
var ticksBeforeTarget = []int64{ticksBeforeStop, 256, 1024, 4096}

// history does the work between ticks that makes going back quicker. It belongs to the game loop.
type history struct {
	game     *verbs.Game
	scope    state.Scope
	schedule replay.Schedule
	// hasHashed is true once the state has been hashed.
	hasHashed bool
	// stop is the tick at which the last step or input ends.
	stop int64
	// attempts counts the snapshots that were tried, and latestSnapshot is the tick of the last that was taken.
	attempts       int
	latestSnapshot int64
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
	process := h.game.Process
	if process.Launched() {
		h.showSnapshots(checkSnapshots(process))
	}
	h.game.Loop.AfterEachTick(nil)
	if process.Config.GoesBack {
		h.game.Loop.AfterEachTick(h.afterTick)
	}
}

// afterTick journals a hash and takes a snapshot, if it is time to.
func (h *history) afterTick(took time.Duration) {
	game := h.game
	if !h.isDue(took) {
		return
	}
	isWatched := !game.Process.Config.Headless && game.Loop.Paced()
	if isWatched && h.schedule.Cost() > maxCostInWindow {
		return
	}
	if !game.Recorder.Live() && checkSnapshots(game.Process) != nil {
		// A replay has its hashes already.
		h.schedule.Done(h.schedule.Cost())
		return
	}
	game.Loop.Aside(h.hashAndSnapshot)
}

// isDue counts a tick.
func (h *history) isDue(took time.Duration) bool {
	if !h.schedule.Play(took) && !h.isEarlyChance() {
		return false
	}
	h.schedule.Charge(snapshot.CopyingCost())
	return h.schedule.IsDue() || h.isEarlyChance()
}

// isEarlyChance reports whether the work is worth doing before it is due. Whoever takes a long step often
// goes back a little from there. Whoever has gone back is likely to go further, so a replay spares no cost.
func (h *history) isEarlyChance() bool {
	left := h.stop - h.game.Loop.Tick()
	if h.game.Recorder.Live() {
		return left == ticksBeforeStop && h.schedule.IsWorthwhile() && h.schedule.IsAffordable()
	}
	return slices.Contains(ticksBeforeTarget, left) && h.schedule.IsWorthwhile()
}

// expectStop notes that a step or an input has begun, which ends at a tick.
func (h *history) expectStop(tick int64) { h.stop = tick }

func (h *history) hashAndSnapshot() {
	isFirst := !h.hasHashed
	start := realtime.Elapsed()
	hash := h.hashState()
	if isFirst {
		// The first hash reads the program's symbols, and so says nothing of what the next will cost.
		start = realtime.Elapsed()
	}
	h.game.Recorder.AddHash(hash)
	cost := realtime.Elapsed() - start
	pid := os.Getpid()
	h.takeSnapshot("", hash)
	// A restored copy has stood still for some time since the start.
	if os.Getpid() == pid {
		cost = realtime.Elapsed() - start
	}
	h.schedule.Done(cost)
}

func (h *history) hashState() (hash uint64) {
	h.hasHashed = true
	h.game.Loop.Hold(func() { hash = h.game.Root.Hash(h.scope).Game })
	return hash
}
