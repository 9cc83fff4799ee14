package history

import (
	"reflect"
	"testing"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

func mustTranscribe(t *testing.T, j journal.Journal) transcript {
	t.Helper()
	transcribed, err := transcribe(j, virtual.View{}, false)
	if err != nil {
		t.Fatal(err)
	}
	return transcribed
}

// injected returns the entries that a journal gets when something is done to the virtual devices after a tick.
func injected(tick int64, use func(*virtual.Devices)) []journal.Entry {
	var entries []journal.Entry
	log := func(op virtual.Op) { entries = append(entries, journal.Entry{Tick: tick, Op: &op}) }
	use(&virtual.Devices{Log: log})
	return entries
}

func TestTheStepsOfAJournal(t *testing.T) {
	keyA := keyNamed(t, "A")
	nameOfA := keys.Key(keyA).String()
	holdA := func(tick, ticks int64) journal.Entry {
		return injected(tick, func(d *virtual.Devices) { d.Hold(keyA, ticks) })[0]
	}
	scroll := func(tick int64) journal.Entry {
		return injected(tick, func(d *virtual.Devices) { d.Scroll(0, 1) })[0]
	}
	unrecorded := scroll(3)
	unrecorded.Unrecorded = true
	resize, err := journal.CallOf(rpc.Resize{Size: "8x6"})
	if err != nil {
		t.Fatal(err)
	}

	// Each journal ends at tick 21.
	tests := []struct {
		name    string
		entries []journal.Entry
		speed   float64
		want    []catalog.Params
	}{
		{
			name:    "a press and its release become a hold that runs its own ticks",
			entries: []journal.Entry{holdA(3, 5)},
			want: []catalog.Params{
				rpc.Delay{Ticks: 2},
				rpc.Input{Key: nameOfA, Action: rpc.Hold, DurationTicks: 5},
				rpc.Delay{Ticks: 12},
			},
		},
		{
			name:    "a hold is async if the next input comes during it",
			entries: []journal.Entry{holdA(1, 5), scroll(3)},
			want: []catalog.Params{
				rpc.Input{Key: nameOfA, Action: rpc.Hold, DurationTicks: 5, Async: true},
				rpc.Delay{Ticks: 2},
				rpc.Wheel{Y: 1},
				rpc.Delay{Ticks: 17},
			},
		},
		{
			name:    "speed divides the waits but removes none",
			entries: []journal.Entry{scroll(2)},
			speed:   6,
			want:    []catalog.Params{rpc.Delay{Ticks: 1}, rpc.Wheel{Y: 1}, rpc.Delay{Ticks: 3}},
		},
		{
			name:    "an unrecorded input is left out",
			entries: []journal.Entry{unrecorded},
			want:    []catalog.Params{rpc.Delay{Ticks: 20}},
		},
		{
			name:    "clearing drops what came before, and silently presses what is down",
			entries: []journal.Entry{scroll(2), holdA(8, 50), {Tick: 10, Clear: true}},
			want:    []catalog.Params{rpc.Input{Key: nameOfA, Action: rpc.Press, Silent: true}, rpc.Delay{Ticks: 10}},
		},
		{
			name: "a key of another layout is silent, and its text is typed apart",
			entries: []journal.Entry{{Tick: 1, Real: &journal.Real{
				Switches: map[virtual.Control]virtual.Switch{keyA: virtual.Down | virtual.Pressed},
				Chars:    "q",
			}}},
			want: []catalog.Params{
				rpc.Input{Key: nameOfA, Action: rpc.Press, Silent: true, Async: true},
				rpc.Type{Text: "q", AtOnce: true},
				rpc.Delay{Ticks: 19},
			},
		},
		{
			name:    "a game that takes only real input is switched back",
			entries: []journal.Entry{{Mode: new(inputmode.Passthrough)}},
			want:    []catalog.Params{rpc.Mode{Set: inputmode.InjectionFallback.String()}, rpc.Delay{Ticks: 20}},
		},
		{
			name:    "the resize of a real window is left to its views",
			entries: []journal.Entry{{View: &virtual.View{Width: 4, Height: 3}}, {Tick: 5, Call: &resize}},
			want:    []catalog.Params{rpc.Delay{Ticks: 20}},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			transcribed := mustTranscribe(t, journal.Journal{Tick: 21, Entries: test.entries})
			got := transcribed.steps(max(test.speed, 1))
			if !reflect.DeepEqual(got, test.want) {
				t.Errorf("\n got %+v\nwant %+v", got, test.want)
			}
		})
	}
}

func TestAJournalWithAnUnknownCallIsRefused(t *testing.T) {
	entry := journal.Entry{Tick: 1, Call: &journal.Call{Verb: "juggle", Params: []byte("{}")}}
	if _, err := transcribe(journal.Journal{Tick: 2, Entries: []journal.Entry{entry}}, virtual.View{}, false); err == nil {
		t.Error("got no error")
	}
}
