package history

import (
	"slices"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// firstTick is the earliest tick after which a script can give input, since a launched game has already run one.
const firstTick = 1

// transcript is a journal's input, as the verbs that would give a fresh game the same.
type transcript struct {
	// platform is nil if the journal does not name one.
	platform *journal.Platform
	// view is the desktop that the game is to be launched with.
	view   virtual.View
	events []event
	// The transcript covers the ticks after start, up to and including end.
	start, end int64
	// cleared is the tick at which the recording was last cleared, or 0.
	cleared int64
	// checks are the checks that passed, in order.
	checks []passedCheck
	// aims say what the inputs landed on, in order.
	aims []aim
}

// event is a verb that comes once some ticks have run.
type event struct {
	tick   int64
	params catalog.Params
	// runs is how many ticks the verb runs. Only a check runs any.
	runs int64
	// staysAsync is set for an input that might run more ticks if it were awaited.
	staysAsync bool
}

// transcriber replays a journal on devices of its own, to work out what the game saw in each tick.
type transcriber struct {
	// result lacks its events until the end, since differ has them.
	result transcript
	differ *differ
	draws  drawPlanner

	injected virtual.Devices
	hardware *journal.Tracker
	mode     inputmode.Mode
	// window is the real window's view, or zero if the game has no window.
	window virtual.View

	// realChange is what the real devices do in the coming tick, or nil if they are left alone.
	realChange *journal.Real
	// hasInjection is set if something has been done to the virtual devices for the coming tick.
	hasInjection bool
	// seen is reused for each tick's input.
	seen virtual.Snapshot
}

// transcribe works out what a game saw in each tick, and then which verbs give a fresh game the same.
// It leaves out the inputs that were not to be recorded. The game was launched with desktop and skipDraw.
func transcribe(j journal.Journal, desktop virtual.View, skipDraw bool) (transcript, error) {
	fineCursor := slices.ContainsFunc(j.Entries, func(e journal.Entry) bool { return e.FineCursor })
	t := &transcriber{
		result:   transcript{start: firstTick, end: j.Tick},
		differ:   newDiffer(virtual.View{}, fineCursor),
		draws:    newDrawPlanner(j, skipDraw),
		hardware: journal.NewTracker(),
	}
	t.injected.SetView(desktop)

	entries := j.Entries
	for tick := int64(0); tick <= j.Tick; tick++ {
		for len(entries) > 0 && entries[0].Tick <= tick {
			if err := t.readEntry(tick, entries[0]); err != nil {
				return transcript{}, err
			}
			entries = entries[1:]
		}
		t.draws.before(t.differ, tick)
		// Input that was injected after the last tick is kept, though the game has not seen it yet.
		if tick < j.Tick || t.hasInjection {
			t.runTick(tick)
		}
	}
	t.result.events = t.differ.events
	return t.result, nil
}

// readEntry applies an entry that was written once some ticks had run.
func (t *transcriber) readEntry(tick int64, entry journal.Entry) error {
	if entry.Unrecorded {
		return nil
	}
	switch {
	case entry.Platform != nil:
		t.result.platform = entry.Platform
	case entry.Op != nil:
		t.injected.Do(*entry.Op)
		t.hasInjection = true
	case entry.Real != nil:
		t.realChange = entry.Real
	case entry.View != nil:
		t.window = *entry.View
	case entry.Mode != nil:
		t.mode = *entry.Mode
		if t.mode == inputmode.Passthrough {
			// In that mode the game would ignore the script's input, so the script switches it back.
			t.differ.addAt(max(tick, firstTick), rpc.Mode{Set: inputmode.InjectionFallback.String()})
		}
	case entry.Clear:
		t.result.start = tick
		t.result.cleared = tick
		t.result.checks = nil
		t.result.aims = nil
		t.differ = newDiffer(t.result.view, t.differ.fineCursor)
		t.draws.scriptSkips = t.draws.atLaunch
	case entry.LateDraw:
		t.draws.lateDraw(t.differ, tick)
	case entry.Call != nil:
		return t.readCall(tick, *entry.Call)
	case entry.Aim != nil:
		t.result.aims = append(t.result.aims, aim{Aim: *entry.Aim, tick: tick - entry.Aim.Ago})
	case entry.Check != nil:
		return t.readCheck(tick, *entry.Check)
	}
	return nil
}

// readCall adds a verb that acted on the game other than through its devices.
func (t *transcriber) readCall(tick int64, call journal.Call) error {
	params, err := call.Decode()
	if err != nil {
		return err
	}
	switch verb := params.(type) {
	case rpc.SkipDraw:
		t.draws.skipping = verb.Set == "on"
		return nil
	case rpc.Custom:
		verb.Async = true
		params = verb
	case rpc.Resize:
		if t.window.Width > 0 {
			// The journal has the real window's views, which say what came of the resize.
			return nil
		}
		verb.Async = true
		params = verb
	}
	t.differ.addAt(tick, params)
	return nil
}

// runTick works out what the game saw next, once some ticks had run, and hands that to the differ.
func (t *transcriber) runTick(tick int64) {
	t.hardware.Play(t.realChange, &t.seen)
	t.injected.Merge(&t.seen, t.mode)
	t.realChange = nil
	t.hasInjection = false

	view := t.injected.View().Over(t.window)
	if tick < firstTick {
		// No step can come before the first tick, so its view goes in the launch block.
		t.result.view = view
		t.differ.lastView = view
		return
	}
	t.differ.advance(tick, &t.seen, view)
}
