package explore

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash"
	"os"
	"path/filepath"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

func hashPlan(t *testing.T, sum hash.Hash, p plan) {
	t.Helper()
	must(t, json.NewEncoder(sum).Encode(p))
}

const fakeRuns = 150

// searchFakeGame searches a fake game, and adds every run's plan and the saved corpus.json to sum.
func searchFakeGame(t *testing.T, sum hash.Hash, o Options) {
	t.Helper()
	stored, err := loadStore(o.Out, "fake")
	must(t, err)
	e := newExplorer(o)
	e.seed = 7
	e.stored = stored
	for range fakeRuns {
		hashPlan(t, sum, playFakeRun(t, e, &fakeGame{}))
	}
	must(t, e.save())
	saved, err := os.ReadFile(filepath.Join(o.Out, storeFile))
	must(t, err)
	sum.Write(saved)
}

// A seed must keep giving the same runs and the same corpus.json. The digests change with any change to the search's
// tuning, or to the order in which it draws random numbers. Renew them only if that is intended.
func TestASeedGivesTheSameSearch(t *testing.T) {
	bounds := mustParseBounds(t, []string{"A", "D", "Space", "mouse"}, nil)
	tests := []struct {
		name    string
		options Options
		want    string
	}{
		{name: "coverage", want: "a3e93cd51ac1e380"},
		{name: "goal", options: Options{Goal: `text("Coins: 30")`}, want: "c1f70ff7edd214c4"},
		{name: "bounds", options: Options{Bounds: bounds, Maximize: []string{"score"}}, want: "b37a5b1c1af25d0f"},
		{name: "blind", options: Options{Bounds: bounds, Blind: true}, want: "5c0bbf1ff0fb09e7"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			test.options.Out = t.TempDir()
			test.options.Jobs = 1
			test.options.Runs = fakeRuns
			sum := sha256.New()
			searchFakeGame(t, sum, test.options)
			// The second search resumes the first.
			searchFakeGame(t, sum, test.options)
			if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != test.want {
				t.Errorf("the digest is %s, want %s", got, test.want)
			}
		})
	}
}

func TestShrinkingTriesTheSamePlans(t *testing.T) {
	sum := sha256.New()
	asked := append(keysAsked(0, 1, 2, 3, 4, 5), probe.Question{Device: probe.Button})
	for seed := range uint64(60) {
		p := generatePlan(seed, 3000, Bounds{}, asked)
		ticks, fails := playVault(p)
		if !fails {
			continue
		}
		play := func(candidate plan) (int64, bool) {
			hashPlan(t, sum, candidate)
			return playVault(candidate)
		}
		hashPlan(t, sum, shrink(p.until(ticks), play, func() bool { return false }))
	}
	const want = "7bc77a384110a9d1"
	if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != want {
		t.Errorf("the digest is %s, want %s", got, want)
	}
}
