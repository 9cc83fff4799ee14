package evidence

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAFilmShowsTheStartTheStepsAndTheEnd(t *testing.T) {
	ticks := filmTicks(1000, []Step{{Tick: 333}, {Tick: 2000}})
	for _, want := range []int64{1, 333, 989, 1000} {
		if !slices.Contains(ticks, want) {
			t.Errorf("tick %d is not among %v", want, ticks)
		}
	}
	if !slices.IsSorted(ticks) || ticks[len(ticks)-1] != 1000 {
		t.Errorf("a replay cannot visit %v", ticks)
	}
	if ticks := filmTicks(0, nil); len(ticks) != 0 {
		t.Errorf("a run of no ticks has the frames %v", ticks)
	}
}

func TestAFilmOverBudgetKeepsItsLastFrame(t *testing.T) {
	var frames []Frame
	for tick := range int64(8) {
		frames = append(frames, Frame{Tick: tick, PNG: bytes.Repeat([]byte{byte(tick)}, filmBudget/3)})
	}
	if kept := fitBudget(frames); len(kept) != 2 || kept[0].Tick != 3 || kept[1].Tick != 7 {
		t.Errorf("%d frames are kept, from tick %d", len(kept), kept[0].Tick)
	}
}

func TestEachTestGetsAnEmptyFolderOfItsOwn(t *testing.T) {
	root := t.TempDir()
	stale := filepath.Join(root, "menu-a.failed")
	if err := os.Mkdir(stale, 0o700); err != nil {
		t.Fatal(err)
	}
	var folders Folders
	got := []string{folders.For(root, "../menu/a"), folders.For(root, "Menu a")}
	if want := []string{stale, filepath.Join(root, "Menu-a.2.failed")}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if _, err := os.Stat(stale); err == nil {
		t.Error("an earlier run's folder is still there")
	}
}
