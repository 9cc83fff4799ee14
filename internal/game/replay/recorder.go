// Package replay keeps a launched game's journal, and plays the journal that the game
// was launched with. Until that replay is over, it is all the input that the game gets.
package replay

import (
	"math"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// ModeSetting holds a game's input mode. Any goroutine may call its methods.
type ModeSetting interface {
	Get() inputmode.Mode
	Set(inputmode.Mode)
}

// Options are what a Recorder is made from.
type Options struct {
	// Journal is the file to add to. It is nil for a game started by hand.
	Journal *journal.Writer
	// Past is what that file held at launch, which is played first. It is nil if Journal is.
	Past *journal.Journal
	// Platform is journalled when the replay is over.
	Platform journal.Platform
	// ReplayOver, if set, is called then too.
	ReplayOver func()

	Devices *virtual.Devices
	Mode    ModeSetting
	// Tick returns the last tick that was started.
	Tick func() int64
	// ReadsFineCursor reports whether the game has asked where within a pixel the cursor is.
	ReadsFineCursor func() bool
	// HashState, if set, returns what to compare the journal's last hash with.
	HashState func() uint64
}

// Recorder stands between a game and all that reaches it from outside. Any goroutine
// may call Records. The other methods belong to the game loop.
type Recorder struct {
	options Options
	tracker *journal.Tracker
	// unrecorded is true while the devices are worked for a caller that said no_record.
	unrecorded bool

	// view, mode and fineCursor are as the journal last had them.
	view       virtual.View
	mode       inputmode.Mode
	fineCursor bool

	// playback is nil once the replay is over.
	playback  *playback
	failures  []string
	hashCheck HashCheck
	// position counts the entries that have been played or added. Its Tick is not kept.
	position handoff.Position
}

// NewRecorder returns a recorder that journals what is done to the devices from now on.
func NewRecorder(options Options) *Recorder {
	r := &Recorder{options: options, tracker: journal.NewTracker()}
	if past := options.Past; past != nil {
		r.playback = &playback{entries: past.Entries, until: past.Tick, lastHashTick: past.LastHashTick()}
	}
	options.Devices.Log = r.addOp
	return r
}

// Records reports whether the game keeps a journal.
func (r *Recorder) Records() bool { return r.options.Journal != nil }

// add journals an entry, unless it comes from the journal itself.
func (r *Recorder) add(entry journal.Entry) {
	if r.Live() {
		entry.Tick = r.options.Tick()
		r.options.Journal.Add(entry)
		r.position = journal.Advance(r.position, entry)
	}
}

func (r *Recorder) addOp(op virtual.Op) {
	r.add(journal.Entry{Op: &op, Unrecorded: r.unrecorded})
}

// AddCall journals the call of a verb.
func (r *Recorder) AddCall(params catalog.Params) {
	// Parameters that have been decoded always encode.
	call, _ := journal.CallOf(params)
	r.add(journal.Entry{Call: &call, Unrecorded: r.unrecorded})
}

// SetUnrecorded says whether the calls and the work on the devices that follow are to be
// left out of the recording. They are still journalled, for a rewind. It returns the
// former setting, for the caller to restore.
func (r *Recorder) SetUnrecorded(unrecorded bool) (former bool) {
	former = r.unrecorded
	r.unrecorded = unrecorded
	return former
}

// ClearRecording starts the recording afresh.
func (r *Recorder) ClearRecording() { r.add(journal.Entry{Clear: true}) }

// StartTick notes in the journal how far the game has got.
func (r *Recorder) StartTick(tick int64) {
	if r.Records() {
		r.options.Journal.SetTick(tick)
	}
}

// Size returns how much of the journal is written, or why that is not everything. Call
// it only if Records is true.
func (r *Recorder) Size() (int64, error) {
	r.addSettings()
	return r.options.Journal.Size()
}

// addSettings journals what any goroutine may have changed.
func (r *Recorder) addSettings() {
	if mode := r.options.Mode.Get(); mode != r.mode {
		r.mode = mode
		// Taking the address of mode itself would allocate in every tick.
		changed := mode
		r.add(journal.Entry{Mode: &changed})
	}
	if !r.fineCursor && r.playback == nil && r.options.ReadsFineCursor() {
		r.fineCursor = true
		r.add(journal.Entry{FineCursor: true})
	}
}

// Input journals what the real devices did in the tick that is starting, or in a replay
// replaces it. It returns the input mode for that tick.
func (r *Recorder) Input(s *virtual.Snapshot) inputmode.Mode {
	r.addSettings()
	if !r.Records() {
		return r.mode
	}
	switch {
	case r.playback != nil:
		r.tracker.Play(r.playback.nextReal, s)
		r.playback.nextReal = nil
	case r.options.Tick() == 0:
		// A script's first step comes after the first tick, so no input may reach that.
		r.tracker.Play(nil, s)
	default:
		s.CursorX = Finite(s.CursorX)
		s.CursorY = Finite(s.CursorY)
		if change := r.tracker.Note(s); change != nil {
			r.add(journal.Entry{Real: change})
		}
	}
	return r.mode
}

// View journals the real window's view, which is zero if there is no window. It returns
// the parts of the view that are to be replaced, by the devices or by a replay.
func (r *Recorder) View(actual virtual.View) virtual.View {
	pinned := r.options.Devices.View()
	if r.playback != nil {
		return pinned.Over(r.view)
	}
	if actual != r.view {
		r.view = actual
		// Taking the address of actual itself would allocate in every tick.
		changed := actual
		r.add(journal.Entry{View: &changed})
	}
	return pinned
}

// Finite returns f, or 0 for a number that JSON cannot hold.
func Finite(f float64) float64 {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return 0
	}
	return f
}
