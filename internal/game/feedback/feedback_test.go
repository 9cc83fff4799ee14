package feedback

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

func TestQuestionsCountOnlyWhenWantedAndInTheGame(t *testing.T) {
	var q Questions
	call := func(device probe.Device, index int) {
		q.Listen(true)
		q.Ask(device, index)
		q.Listen(false)
	}
	call(probe.Key, 1)
	if got := q.Take(); got != nil {
		t.Errorf("before the first Take it noted %v", got)
	}

	q.Ask(probe.Key, 2)
	call(probe.Key, 4)
	call(probe.Key, 3)
	call(probe.Button, 9)
	if !q.Novel() {
		t.Error("first questions are not novel")
	}
	want := []probe.Question{
		{Device: probe.Button, Index: 9},
		{Device: probe.Key, Index: 3},
		{Device: probe.Key, Index: 4},
	}
	if got := q.Take(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}

	for range forgetAfterCalls {
		call(probe.Key, 3)
	}
	if q.Novel() {
		t.Error("a familiar question is novel")
	}
	call(probe.Key, 4)
	if !q.Novel() {
		t.Error("a question is still familiar after a long break")
	}
}

// counterFile returns a file with one function, number 2 of package 1.
func counterFile(counts ...uint64) []byte {
	const tablesSize = 3
	file := make([]byte, tablesOffset+tablesSize)
	copy(file, fileMagic)
	file[versionOffset] = fileVersion
	file[encodingOffset] = varintEncoding
	file[functionCountOffset] = 1
	file[stringsSizeOffset] = tablesSize
	for _, number := range append([]uint64{uint64(len(counts)), 1, 2}, counts...) {
		file = binary.AppendUvarint(file, number)
	}
	return file
}

func TestEachLevelOfABlockIsReportedOnce(t *testing.T) {
	const block = 1<<packageShift | 2<<functionShift
	steps := []struct {
		counts []uint64
		want   []probe.Hit
	}{
		{counts: []uint64{0, 2}, want: []probe.Hit{probe.HitOf(block+1, 0), probe.HitOf(block+1, 1)}},
		{counts: []uint64{1, 2}, want: []probe.Hit{probe.HitOf(block, 0)}},
		{counts: []uint64{1, 4}, want: []probe.Hit{probe.HitOf(block+1, 2), probe.HitOf(block+1, 3)}},
		{counts: []uint64{1, 5}},
	}
	var counters Counters
	for _, step := range steps {
		if got := counters.newHits(counterFile(step.counts...)); !slices.Equal(got, step.want) {
			t.Errorf("for %v: got %x, want %x", step.counts, got, step.want)
		}
	}
	if got := counters.Total(); got != 6 {
		t.Errorf("the total is %d, want 6", got)
	}
}

func TestCountersInAnotherFormatHaveNoHits(t *testing.T) {
	later := counterFile(1)
	later[versionOffset]++
	for _, file := range [][]byte{nil, later, counterFile(1)[:tablesOffset]} {
		if hits := new(Counters).newHits(file); hits != nil {
			t.Errorf("%x has %v", file, hits)
		}
	}
}

func TestConditionsKeepPeaksAndSettleARun(t *testing.T) {
	game := &struct{ X int }{}
	root := &state.Game{Value: game}
	conditions, err := ParseConditions(probe.Play{Invariants: []string{"X < 9"}})
	if err != nil {
		t.Fatal(err)
	}
	var result probe.Result
	for tick, x := range []int{3, 1, 9} {
		if result.Broken != "" {
			t.Fatalf("it is broken before tick %d", tick)
		}
		game.X = x
		result.Tick = int64(tick)
		if err := conditions.Check(root, &result); err != nil {
			t.Fatal(err)
		}
	}
	if result.Broken != "X < 9" {
		t.Errorf("Broken is %q", result.Broken)
	}
	want := []probe.Peak{
		{Name: "X", Height: 9, Tick: 2, Holds: true},
		{Name: "X", Low: true, Height: -1, Tick: 1},
	}
	if !slices.Equal(result.Peaks, want) {
		t.Errorf("the peaks are %+v", result.Peaks)
	}
}
