package replay

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// fixture is a recorder whose ticks the test counts itself. It is the recorder's ModeSetting.
type fixture struct {
	recorder *Recorder
	devices  virtual.Devices
	path     string
	tick     int64
	mode     inputmode.Mode
}

func (f *fixture) Get() inputmode.Mode     { return f.mode }
func (f *fixture) Set(mode inputmode.Mode) { f.mode = mode }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newFixture(t *testing.T, past journal.Journal) *fixture {
	f := &fixture{path: filepath.Join(t.TempDir(), "journal")}
	encoded, err := past.Encode()
	check(t, err)
	check(t, os.WriteFile(f.path, encoded, 0o600))
	writer, err := journal.Open(f.path)
	check(t, err)
	t.Cleanup(writer.Close)
	f.recorder = NewRecorder(Options{
		Journal:         writer,
		Past:            &past,
		Devices:         &f.devices,
		Mode:            f,
		Tick:            func() int64 { return f.tick },
		ReadsFineCursor: func() bool { return false },
	})
	return f
}

func (f *fixture) entries(t *testing.T) []journal.Entry {
	written, err := journal.Read(f.path, 0)
	check(t, err)
	return written.Entries
}

func TestOnlyChangesOfRealInputAreJournalled(t *testing.T) {
	f := newFixture(t, journal.Journal{})
	f.recorder.CatchUp(nil)
	var seen []float64
	for tick, x := range []float64{5, 5, 5, math.NaN()} {
		f.tick = int64(tick)
		s := journal.Untouched()
		s.CursorX = x
		f.recorder.Input(&s)
		seen = append(seen, s.CursorX)
	}
	// The first tick gets no input, and JSON has no NaN.
	if !slices.Equal(seen, []float64{0, 5, 5, 0}) {
		t.Errorf("the game saw the cursor at %v", seen)
	}
	entries := f.entries(t)
	if len(entries) != 3 || entries[0].Platform == nil || entries[1].Tick != 1 || entries[2].Tick != 3 {
		t.Errorf("the journal has %+v", entries)
	}
}

func TestNoRecordIsJournalledAndMarked(t *testing.T) {
	f := newFixture(t, journal.Journal{})
	f.recorder.CatchUp(nil)
	former := f.recorder.SetUnrecorded(true)
	f.devices.Press(0)
	f.recorder.AddCall(rpc.Custom{Name: "heal"})
	f.recorder.SetUnrecorded(former)
	f.devices.Release(0)

	var marks []bool
	for _, entry := range f.entries(t)[1:] {
		marks = append(marks, entry.Unrecorded)
	}
	if !slices.Equal(marks, []bool{true, true, false}) {
		t.Errorf("the entries are marked %v", marks)
	}
}

func TestAReplayOverridesTheWindowAndAddsNothingUntilItIsOver(t *testing.T) {
	recorded := virtual.View{Width: 100, Height: 50}
	actual := virtual.View{Width: 7, Height: 7}
	f := newFixture(t, journal.Journal{Tick: 2, Entries: []journal.Entry{
		{Tick: 0, View: &recorded},
		{Tick: 1, Mode: new(inputmode.InjectionOnly)},
	}})
	for f.tick = range 2 {
		f.recorder.CatchUp(nil)
		if until, replaying := f.recorder.Replaying(); !replaying || until != 2 {
			t.Fatalf("at tick %d: %d, %v", f.tick, until, replaying)
		}
		if got := f.recorder.View(actual); got != recorded {
			t.Errorf("the view is %v", got)
		}
		f.devices.Press(0)
	}
	if f.mode != inputmode.InjectionOnly || len(f.entries(t)) != 2 {
		t.Errorf("the mode is %v, and the journal has %+v", f.mode, f.entries(t))
	}

	f.tick = 2
	f.recorder.CatchUp(nil)
	if got := f.recorder.View(actual); got != (virtual.View{}) {
		t.Errorf("the view is still %v", got)
	}
	added := f.entries(t)[2:]
	if len(added) != 2 || added[0].Platform == nil || *added[1].View != actual {
		t.Errorf("after the replay it added %+v", added)
	}
}

func TestAReplayGoesOnPastFailedCallsAndKeepsTheFirstFew(t *testing.T) {
	call := journal.Entry{Call: &journal.Call{Verb: "set", Params: []byte("{}")}}
	f := newFixture(t, journal.Journal{Entries: slices.Repeat([]journal.Entry{call}, maxFailures+2)})
	calls := 0
	f.recorder.CatchUp(func(journal.Call) error {
		calls++
		return errors.New("no such path")
	})
	want := slices.Repeat([]string{"the set at tick 0: no such path"}, maxFailures)
	if got := f.recorder.Failures(); calls != maxFailures+2 || !slices.Equal(got, want) {
		t.Errorf("it made %d calls, and reports %q", calls, got)
	}
}
