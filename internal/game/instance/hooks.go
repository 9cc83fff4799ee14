package instance

import (
	"encoding/json"

	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/internal/game/verbs"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxUnmarkedTicks is how many ticks late the output of C code or another process may be.
const maxUnmarkedTicks = 16

// hooks gives each of the agent's parts its turn in a tick. It implements loop.Hooks.
type hooks struct {
	game *verbs.Game
	// prints is the runtime's count of prints as the log was last marked.
	prints uint32
}

func (h *hooks) StartTick(tick int64, backToBack bool) {
	h.markLog(tick-1, backToBack)
	h.noteClick()
	h.game.Recorder.StartTick(tick)
	h.game.Discarder.StartTick(h.game, tick)
	h.startInquiry(tick)
}

// startInquiry starts to follow what a replay is to be asked about this tick.
func (h *hooks) startInquiry(tick int64) {
	subject := h.game.Process.Config.Inquiry
	if subject == nil {
		return
	}
	if subject.DrawsAt == tick {
		h.game.TraceDraws(subject.Probes)
	}
	if subject.TakesAt == tick && tick > 1 {
		h.game.Process.Takes.Recount()
	}
}

// noteClick journals what a person has clicked on. It is not done as the input is read, since
// the engine then holds a lock that the window's thread may want.
func (h *hooks) noteClick() {
	game := h.game
	if game.Gestures.PersonClicks() && game.Recorder.Live() {
		game.Gestures.NoteClick(game.Engine.Window().CursorMode != "visible")
	}
}

// markLog puts what has been printed down to the last tick. That takes a system call, so
// among ticks that run back to back it is mostly skipped if Go code has printed nothing.
func (h *hooks) markLog(lastTick int64, backToBack bool) {
	process := h.game.Process
	if process.Log == nil {
		return
	}
	prints, known := process.Runtime.Prints()
	silent := known && prints == h.prints
	if silent && backToBack && lastTick%maxUnmarkedTicks != 0 {
		return
	}
	h.prints = prints
	process.Log.Mark(lastTick)
}

func (h *hooks) WantsPicture() bool {
	return h.game.Frames.Due(h.game.Loop.Tick()) || h.game.Gestures.Looks() || h.game.Recorder.ReplaysDraw()
}

func (h *hooks) DrawsForLook(late bool) { h.game.Recorder.AddDraw(late) }

func (h *hooks) Replaying() bool {
	_, replaying := h.game.Recorder.Replaying()
	return replaying
}

func (h *hooks) EndTick() error {
	game := h.game
	h.playSound()
	h.closeIfAsked()
	if err := h.traceTick(); err != nil {
		return err
	}
	if game.Frames.Due(game.Loop.Tick()) {
		game.Frames.Add(game.Loop, game.Engine.Screen(false))
	}
	h.catchUp()
	h.reportUnawaitedFailure()
	return nil
}

// catchUp plays what the journal has after the tick that has just run.
func (h *hooks) catchUp() {
	if needsDraw := h.game.Recorder.CatchUp(h.game.CallAgain); needsDraw {
		h.game.Loop.DrawAfterTick(h.catchUp)
	}
}

// playSound plays the tick that has just run. It is heard only in real time, from a window.
func (h *hooks) playSound() {
	device := h.game.Process.SoundDevice()
	if device == nil {
		return
	}
	gameLoop := h.game.Loop
	audible := !h.game.Process.Config.Headless && gameLoop.Paced() && gameLoop.Speed() == 1
	gameLoop.Charge(loop.PartSound, func() { device.Advance(gameLoop.TicksPerSecond(), audible) })
}

// closeIfAsked ends a game that has had its tick with the close button
// pressed, and has not said that it handles closing itself.
func (h *hooks) closeIfAsked() {
	if h.game.Gestures.LastInput().Closing && !h.game.Engine.Window().HandlesClosing {
		h.game.Exit(rpc.DefaultDeadline)
	}
}

// traceTick adds the tick that has just run to the trace, if one is kept.
func (h *hooks) traceTick() error {
	game := h.game
	if game.Tracer != nil && game.Loop.Ready() {
		game.Tracer.EndTick()
	}
	if game.Process.Trace == nil {
		return nil
	}
	var whole json.RawMessage
	game.Loop.Watch("the reading of the state", func() { whole = game.Root.Whole() })
	screen := game.Engine.Screen(false)
	if err := game.Engine.Failure(); err != nil {
		return err
	}
	return game.Process.Trace.Add(game.Loop.Tick(), whole, screen)
}

// reportUnawaitedFailure tells of a timeline that has failed with nobody waiting for it.
// It fails the requests whose ticks it ran in, and with none goes in the game's output.
func (h *hooks) reportUnawaitedFailure() {
	failure := h.game.Gestures.TakeUnawaitedFailure()
	if failure == nil {
		return
	}
	queue := h.game.Loop.Tasks()
	if !queue.Active() {
		warn(h.game.Process, failure.Message)
	}
	queue.Interrupt(failure)
}

func (h *hooks) Ready() {
	h.game.Process.Report(handoff.Event{Stage: handoff.Ready, Socket: h.game.Socket.Path()})
	if h.game.Tracer == nil {
		return
	}
	// The first tick is traced only now, so that its wait for the other runs is no part of the launch.
	if err := h.game.Engine.InFrame(h.game.Tracer.EndTick); err != nil {
		warn(h.game.Process, "the first tick could not be traced: "+err.Error())
	}
}

func (h *hooks) FailedToStart(crash *rpc.Error) {
	h.game.Process.Report(handoff.Event{
		Stage:   handoff.Failed,
		Message: crash.Message,
		Stack:   crash.Stack,
		Cause:   crash.Cause,
	})
}
