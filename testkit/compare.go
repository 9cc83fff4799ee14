package testkit

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/compare"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Comparison says what [Compare] compares a game with, and on which runs.
type Comparison struct {
	// Base is a Git revision, and BaseEngine a version of Ebitengine. With neither, the base is HEAD.
	Base, BaseEngine string
	// Paths has scripts and recordings, or folders to search. The default is the test's folder.
	Paths []string
	// Explore is how long to search for more runs. If Paths has none, the default is 15 seconds.
	Explore time.Duration
	// Without has any of "state", "picture" and "sound", which are then not compared.
	Without []string
	// Bisect finds the first commit with each difference.
	Bisect bool
}

// Compare plays the same runs in the working tree's game and in another build of it, as
// "ebipilot compare" does. The error says what differs, and where the report is. target is
// for a search, and for scripts that name no game. [WithIgnore], [WithOnly] and [WithEveryTick] apply.
//
// go test does not know that a branch has moved, so run it with -count=1.
func Compare(t testing.TB, target string, comparison Comparison, opts ...Option) error {
	t.Helper()
	c := newConfig(opts)
	options := compare.Options{
		Game:       c.game,
		Base:       comparison.Base,
		BaseEngine: comparison.BaseEngine,
		Paths:      comparison.Paths,
		Explore:    comparison.Explore,
		Scope:      c.verification.Scope,
		Without:    comparison.Without,
		EveryTick:  c.verification.EveryTick,
		Bisect:     comparison.Bisect,
		Report:     folderFor(t, c.results),
	}
	if target != "" {
		options.Game.Target = target
	}
	result, err := compare.Run(c.ctx, options)
	if err != nil {
		return err
	}
	if result.Error != nil {
		return rpc.Errorf(result.Error.Kind, "%s\n%s", result.Error.Message, result)
	}
	// Nothing is left of a comparison that found nothing. The second call removes only an empty folder.
	_ = os.RemoveAll(options.Report)
	_ = os.Remove(filepath.Dir(options.Report))
	t.Logf("testkit: %s\n%s", words.Printable(result.Verdict()), words.Printable(result.Text()))
	return nil
}
