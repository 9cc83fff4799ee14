package explore

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

func TestShardsPlayDifferentlyAndALaterSearchResumesFromThemAll(t *testing.T) {
	out := t.TempDir()
	var best []plan
	var mostRuns int64
	for index := range 3 {
		e := newCorridorSearch(t, 1)
		e.Out = out
		e.Shard = Shard{Index: index + 1, Of: 3}
		must(t, os.Mkdir(e.folder(), 0o700))
		e.grids.resume(&grid{Position: []string{"x"}, CellSize: probe.Point{X: 16, Y: 16}})
		searchCorridor(t, e, 30+index)
		must(t, e.save())
		mostRuns = max(mostRuns, e.runs.Load())
		first := e.archive.bestPlans(1)[0]
		if slices.ContainsFunc(best, func(p plan) bool { return reflect.DeepEqual(p, first) }) {
			t.Errorf("shard %d has played as an earlier one did", index+1)
		}
		best = append(best, first)
	}

	for _, shard := range []Shard{{}, {Index: 2, Of: 3}, {Index: 1, Of: 2}} {
		o := Options{Out: out, Shard: shard}
		own, err := loadStore(o.folder(), "corridor")
		must(t, err)
		others, err := o.loadOtherStores("corridor")
		must(t, err)
		merged := own.merged(others)
		for i, p := range best {
			if !slices.ContainsFunc(merged.Plans[:len(best)], func(first plan) bool { return first.startsWith(p) }) {
				t.Errorf("shard %v does not begin with the best plan of shard %d", shard, i+1)
			}
		}
		if merged.Runs != mostRuns || merged.Grid == nil || len(merged.Plans) > maxStoredPlans {
			t.Errorf("shard %v resumes %d runs, %d plans and the grid %v", shard, merged.Runs, len(merged.Plans), merged.Grid)
		}
	}

	_, err := Options{Out: out}.loadOtherStores("vault")
	if err == nil || !strings.Contains(err.Error(), filepath.Join("shard-1-of-3", storeFile)+" is of the game corridor") {
		t.Errorf("another game's search got %v", err)
	}
}
