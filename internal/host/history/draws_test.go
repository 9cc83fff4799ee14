package history

import (
	"reflect"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

func TestARecordingDrawsOnTheTicksThatWereDrawn(t *testing.T) {
	on := rpc.SkipDraw{Set: "on"}
	off := rpc.SkipDraw{Set: "off"}
	tps := rpc.Speed{TPS: new(30)}
	called := func(tick int64, params catalog.Params) journal.Entry {
		call, err := journal.CallOf(params)
		if err != nil {
			t.Fatal(err)
		}
		return journal.Entry{Tick: tick, Call: &call}
	}
	wait := func(ticks int64) rpc.Delay { return rpc.Delay{Ticks: ticks} }
	tests := []struct {
		name     string
		atLaunch bool
		entries  []journal.Entry
		want     []catalog.Params
	}{
		{name: "no looks", atLaunch: true, want: []catalog.Params{wait(9)}},
		{
			name:    "switches",
			entries: []journal.Entry{called(3, on), called(10, off)},
			want:    []catalog.Params{wait(2), on, wait(7), off},
		},
		{
			name:     "looks in a row",
			atLaunch: true,
			entries:  []journal.Entry{{Tick: 4, LateDraw: true}, {Tick: 5, Draw: true}, {Tick: 6, LateDraw: true}},
			want:     []catalog.Params{wait(2), off, wait(3), on, wait(4)},
		},
		{
			name:     "a look after a call",
			atLaunch: true,
			entries:  []journal.Entry{called(4, tps), {Tick: 4, LateDraw: true}},
			want:     []catalog.Params{wait(3), tps, rpc.Text{}, wait(6)},
		},
		{
			name:    "a switch before the recording is cleared",
			entries: []journal.Entry{called(3, on), {Tick: 6, Clear: true}},
			want:    []catalog.Params{on, wait(4)},
		},
	}
	for _, test := range tests {
		transcribed, err := transcribe(journal.Journal{Tick: 10, Entries: test.entries}, virtual.View{}, test.atLaunch)
		if err != nil {
			t.Fatal(err)
		}
		if got := transcribed.steps(1); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: the steps are %+v, want %+v", test.name, got, test.want)
		}
	}
}
