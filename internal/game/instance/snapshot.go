package instance

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/ebipilot/ebipilot/internal/game/determinism"
	"github.com/ebipilot/ebipilot/internal/game/gameproc"
	"github.com/ebipilot/ebipilot/internal/game/images"
	"github.com/ebipilot/ebipilot/internal/game/snapshot"
	"github.com/ebipilot/ebipilot/internal/game/verbs"
	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/internal/protocol/gamelog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/rpc"
)

// checkSnapshots says why a process can never have a snapshot, or returns nil.
func checkSnapshots(process *gameproc.Process) error {
	config := process.Config
	switch {
	case process.Page != nil:
		return bridge.Snapshots.Refusal()
	case config.SnapshotDir == "":
		return errors.New(cmp.Or(config.NoSnapshots, "the game's owner keeps none"))
	case !config.Headless:
		return errors.New("the game has a window")
	case config.GPU:
		return errors.New("the game renders on a GPU")
	case !process.Runtime.Current().Clock:
		return errors.New("the game has the real clock")
	case determinism.Files() == nil || process.Log == nil:
		return errors.New("the game was built without this release's overlay")
	case process.SystemDriver && runtime.GOOS == "linux":
		return errors.New("the game is connected to an X server")
	}
	return snapshot.Supported()
}

// showSnapshots has status say when the process last had a snapshot taken, and what keeps it from another.
func (h *history) showSnapshots(obstacle error) {
	status := rpc.Snapshots{Latest: h.latestSnapshot}
	if obstacle != nil {
		status.Obstacle = obstacle.Error()
	}
	h.game.Process.SetSnapshots(status)
}

// snapshotFor takes a snapshot for a checkpoint as soon as the loop has left the engine's frame.
func (h *history) snapshotFor(checkpoint string) {
	if checkSnapshots(h.game.Process) != nil {
		return
	}
	h.game.Loop.AfterTasks(func() {
		h.game.Loop.Aside(func() { h.takeSnapshot(checkpoint, h.hashState()) })
	})
}

// takeSnapshot also returns in each restored copy, which is then a paused game that has yet to catch up.
// hash is that of the present state.
func (h *history) takeSnapshot(checkpoint string, hash uint64) {
	game := h.game
	if err := h.checkMoment(); err != nil {
		h.showSnapshots(err)
		return
	}
	h.attempts++
	config := game.Process.Config
	// Unlike a pid, the journal's name is never that of an earlier process of the owner's.
	folder := fmt.Sprintf("%s-snapshot-%d", filepath.Base(config.Journal), h.attempts)
	offer := handoff.Snapshot{
		Position:   game.Recorder.Position(),
		Checkpoint: checkpoint,
		Files:      filepath.Join(config.SnapshotDir, folder),
	}
	err := h.fork(offer, hash)
	if err != nil {
		_ = os.RemoveAll(offer.Files) // What is left goes with the game's other files.
		h.showSnapshots(err)
		return
	}
	h.latestSnapshot = offer.Tick
	h.showSnapshots(checkSnapshots(game.Process))
}

// checkMoment says why the game cannot be copied as it is now, or returns nil.
func (h *history) checkMoment() error {
	game := h.game
	if err := checkSnapshots(game.Process); err != nil {
		return err
	}
	// Unlike os.Getwd, this gives the real folder, also in a sandbox.
	dir, _ := syscall.Getwd()
	switch {
	case !game.Loop.Ready() || game.Loop.Crash() != nil || game.Loop.Quitting():
		return errors.New("the game is starting or has stopped")
	case images.Discards(images.Pixels):
		return errors.New("the game has discarded its drawing")
	case strings.HasPrefix(dir, h.sandboxPrefix()):
		return errors.New("the game's working folder is in its sandbox")
	}
	return nil
}

// sandboxPrefix is how the real paths in the game's sandbox and private home start.
func (h *history) sandboxPrefix() string {
	dir := h.game.Process.Config.RuntimeDir
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return dir + string(filepath.Separator)
}

// fork returns an error only in the original.
func (h *history) fork(offer handoff.Snapshot, hash uint64) error {
	process := h.game.Process
	if err := determinism.Files().SaveFiles(offer.Files); err != nil {
		return fmt.Errorf("the game's files cannot be copied: %w", err)
	}
	greeting, err := json.Marshal(handoff.Event{Stage: handoff.Offering, Snapshot: &offer})
	if err != nil {
		return err
	}
	log, err := process.Log.Hold(offer.Tick)
	if err != nil {
		return fmt.Errorf("the game's log cannot be read: %w", err)
	}
	process.Forks.Add(1)
	request, err := snapshot.Take(snapshot.Options{
		Socket:   process.Config.OwnerSocket,
		Greeting: greeting,
		Owns:     process.Owns,
		Sandbox:  h.sandboxPrefix(),
	})
	if request == nil {
		log.Release()
		return err
	}
	if err := h.goOnAsCopy(request, log, offer.Files, hash); err != nil {
		process.Report(handoff.Event{Stage: handoff.Failed, Message: err.Error()})
		process.Abort()
	}
	return nil
}

// goOnAsCopy parts a restored copy from the original, and takes it to where a new process is after its first tick.
func (h *history) goOnAsCopy(request []byte, log *gamelog.Held, savedFiles string, hash uint64) error {
	game := h.game
	var restore handoff.Restore
	if err := json.Unmarshal(request, &restore); err != nil {
		return err
	}
	if err := errors.Join(snapshot.RedirectOutput(restore.Config.Log), log.MoveTo(restore.Config.Log)); err != nil {
		return err
	}
	log.Release()
	if restore.HomeInUse {
		determinism.Files().LeaveHomes()
	}
	if err := determinism.Files().RestoreFiles(savedFiles, restore.View, restore.Backups); err != nil {
		return err
	}
	h.dropRequests()
	if err := game.Process.Rejoin(restore.Config); err != nil {
		return err
	}
	if h.hashState() != hash {
		return fmt.Errorf("its state is not what it was at tick %d", game.Loop.Tick())
	}
	game.Recorder.ContinueIn(game.Process.Journal, *game.Process.TakePast())
	h.follow()
	game.Follow(restore.Config.Inquiry)
	catchUp := (&hooks{game: game}).catchUp
	if err := game.Loop.Restart(catchUp); err != nil {
		return err
	}
	game.Socket = &gameproc.Socket{}
	if err := listen(game); err != nil {
		return err
	}
	game.Process.Report(handoff.Event{Stage: handoff.Ready, Socket: game.Socket.Path()})
	return nil
}

// dropRequests ends what the original was doing for its clients, none of which a replay would do. It undoes
// nothing, as the journal has all that came of it.
func (h *history) dropRequests() {
	game := h.game
	gone := rpc.Errorf(rpc.KindExited, "the request was the original's")
	game.Socket.Abandon()
	game.Loop.Tasks().Fail(gone)
	game.Loop.Tasks().Close(gone)
	game.Socket.Drain()
	game.Gestures.Forget()
	*game.Frames = verbs.FrameBuffer{}
	*game.Discarder = verbs.Discarder{}
}
