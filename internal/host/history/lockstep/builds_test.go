package lockstep

import (
	"errors"
	"testing"
)

func (w *world) acrossBuilds(t *testing.T, builds Builds) Result {
	t.Helper()
	w.builds = &builds
	result, err := w.compare(t.Context(), t)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestSoundIsComparedOnlyAcrossBuilds(t *testing.T) {
	q := quirks{sound: from(777)}
	light().with(q).agreement(t)
	d := light().with(q).acrossBuilds(t, Builds{}).Difference
	want(t, "tick and sound", []any{d.Tick, d.Earliest, d.Sound}, []any{int64(777), int64(0), true})
}

func TestEachAspectOfBuildsCanBeLeftOut(t *testing.T) {
	q := quirks{score: from(300), pixel: from(400), sound: from(500)}
	for builds, tick := range map[Builds]int64{
		{}:                   300,
		{WithoutState: true}: 400,
		{WithoutState: true, WithoutPicture: true}: 500,
	} {
		for _, w := range []*world{light(), heavy()} {
			want(t, "the frame", w.with(q).acrossBuilds(t, builds).Frame, tick)
		}
	}
}

func TestBuildsWhoseHashesAlwaysDifferAreComparedByWholeStates(t *testing.T) {
	w := light().with(quirks{stateHash: from(1), score: from(3333)})
	result := w.acrossBuilds(t, Builds{})
	want(t, "tick", []int64{result.Difference.Tick, result.Difference.Earliest}, []int64{3333, 0})
	if w.statesRead > 200 {
		t.Errorf("%d whole states were read", w.statesRead)
	}
}

func TestBuildsAreComparedOnlyUntilAFrame(t *testing.T) {
	for until, isFound := range map[int64]bool{776: false, 777: true} {
		result := heavy().with(quirks{score: from(777)}).acrossBuilds(t, Builds{Until: until})
		want(t, "whether they differ", result.Difference != nil, isFound)
	}
}

func TestAMovedStreamIsNotedAndIsNoDifference(t *testing.T) {
	w := light()
	w.quirks = func(_, run int) quirks {
		if run == 0 {
			return quirks{}
		}
		return quirks{random: from(500), score: from(777)}
	}
	result := w.acrossBuilds(t, Builds{})
	want(t, "ticks", []int64{result.StreamTick, result.Frame}, []int64{500, 777})
}

func TestAScriptThatFailsInBothBuildsIsNoError(t *testing.T) {
	w := light()
	w.quirks = func(int, int) quirks { return quirks{endsAt: 777, dies: true, failure: errors.New("it panicked")} }
	want(t, "ticks", w.acrossBuilds(t, Builds{}).Ticks, 777)
}
