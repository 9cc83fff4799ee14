package agent

import (
	"runtime"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/game/determinism"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// recorder keeps a launched game's journal. It belongs to the game loop.
type recorder struct {
	tracker *journal.Tracker
	// unrecorded is set while the devices are worked for a caller that said no_record.
	unrecorded bool

	// These are as the journal has them.
	view virtual.View
	mode inputmode.Mode
	fine bool
}

func init() {
	on((*Agent).mark)
	on(func(a *Agent, c caller, _ rpc.ClearRecording) (rpc.Ack, error) {
		if a.journal == nil {
			return rpc.Ack{}, errByHand
		}
		return ack(read(a, c, func(reply rpc.Reply) (rpc.Reply, error) {
			a.note(journal.Entry{Clear: true})
			return reply, a.canAct()
		}))
	})
}

// Records reports whether the agent needs the real gamepads' controls.
func (a *Agent) Records() bool { return a.journal != nil }

// ReadFineCursor notes that the game has asked where within a pixel the cursor
// is. Any goroutine may call it.
func ReadFineCursor() { thisProcess().fineCursor.Store(true) }

func (a *Agent) note(e journal.Entry) {
	if a.journal != nil && a.replay == nil {
		e.Tick = a.tick.Load()
		a.journal.Add(e)
	}
}

func (a *Agent) noteOp(op virtual.Op) {
	a.note(journal.Entry{Op: &op, Unrecorded: a.recorder.unrecorded})
}

func (a *Agent) noteCall(params catalog.Params, unrecorded bool) {
	call, _ := journal.CallOf(params) // They have been decoded.
	a.note(journal.Entry{Call: &call, Unrecorded: unrecorded})
}

func (a *Agent) notePlatform() {
	a.note(journal.Entry{Platform: &journal.Platform{
		OS: runtime.GOOS, Arch: runtime.GOARCH, Engine: engineVersion(), Go: runtime.Version(), Seeded: determinism.Current(),
	}})
}

// noteSettings notes what any goroutine may have changed.
func (a *Agent) noteSettings() {
	r := &a.recorder
	if mode := inputmode.Get(); mode != r.mode {
		r.mode = mode
		noted := mode
		a.note(journal.Entry{Mode: &noted})
	}
	if !r.fine && a.replay == nil && a.fineCursor.Load() {
		r.fine = true
		a.note(journal.Entry{FineCursor: true})
	}
}

// takeReal notes what the real devices did in the tick that is starting, or in
// a replay replaces it.
func (a *Agent) takeReal(s *virtual.Snapshot) {
	switch {
	case a.journal == nil:
	case a.replay != nil:
		a.recorder.tracker.Play(a.replay.real, s)
		a.replay.real = nil
	case a.tick.Load() == 0:
		// A script's first step comes after the first tick, so no input may reach that.
		a.recorder.tracker.Play(nil, s)
	default:
		s.CursorX, s.CursorY = finite(s.CursorX), finite(s.CursorY)
		if change := a.recorder.tracker.Note(s); change != nil {
			a.note(journal.Entry{Real: change})
		}
	}
}

// View is called before each tick that the agent runs, with the real window's
// view or, if there is none, zero. It returns the parts to be replaced.
func (a *Agent) View(actual virtual.View) virtual.View {
	pinned := a.devices.View()
	if a.replay != nil {
		pinned = pinned.Over(a.recorder.view)
	} else if actual != a.recorder.view {
		noted := actual
		a.recorder.view = actual
		a.note(journal.Entry{View: &noted})
	}
	if pinned != Pinned() {
		a.pin(pinned)
	}
	return pinned
}

// Pinned returns what View last did, or will first. Any goroutine may call it,
// also before RunGame.
func Pinned() virtual.View { return *thisProcess().pinned.Load() }

func (p *process) pin(v virtual.View) { p.pinned.Store(&v) }

func (a *Agent) mark(c caller, p catalog.Mark) (catalog.MarkResult, error) {
	if a.journal == nil {
		return catalog.MarkResult{}, errByHand
	}
	return read(a, c, func(reply rpc.Reply) (r catalog.MarkResult, err error) {
		a.noteSettings()
		if r.Size, err = a.journal.Size(); err != nil {
			return r, rpc.AsError(err, rpc.KindIO)
		}
		if r.Tick, r.Failures = reply.Tick, a.replayFailures; p.State {
			r.State = a.root.Whole()
		}
		return r, nil
	})
}

// traceTick adds the tick that has just run to the trace, if one is kept.
func (a *Agent) traceTick() error {
	if a.trace == nil {
		return nil
	}
	return a.trace.Add(a.tick.Load(), a.root.Whole(), a.engine.Screen(false))
}
