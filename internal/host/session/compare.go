package session

import (
	"context"
	"errors"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/history/diff"
	"github.com/ebipilot/ebipilot/internal/host/history/lockstep"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// Aspects says which aspects of two builds' runs are left out, and at which frame to stop.
type Aspects = lockstep.Builds

// BuildComparison says how two builds are compared. In each pair, the base build comes first.
type BuildComparison struct {
	Scope
	Aspects
	// EveryTick compares every tick in full, where that is otherwise done only if it is cheap.
	EveryTick bool
	// Renamed has the names of the types and functions that only one of the builds has in some package.
	Renamed []string
	// Roots has the folders that the builds' sources are in.
	Roots [2]string
	// Diverted has each build's trace.Lockstep.Diverted.
	Diverted [2][]string

	// withBrowser is set if the first build is a game's native one, and the second its browser's.
	withBrowser bool
}

// BuildsCompared is how two builds have played a script.
type BuildsCompared struct {
	lockstep.Result
	// Unshared has the first few paths that the builds declare differently, which were left out.
	Unshared []string
	// Failures has the error of the step that has failed in each build, or nil. At a Difference, a script
	// that was still under way has been interrupted.
	Failures [2]*rpc.Error
	// Usage has what each build's last process has drawn and allocated. It is zero if its script has failed.
	Usage [2]rpc.Usage

	// uncompared and noted are as in Verified, and lastTick is the first build's at the script's end.
	uncompared, noted []string
	lastTick          int64
}

// AnyElement returns a state path with [*] in place of each index.
func AnyElement(path string) string { return diff.AnyElement(path) }

// CompareBuilds plays a script's input in two builds of a game, side by side, until they differ.
func CompareBuilds(
	ctx context.Context, builds [2]Built, steps *script.Script, c BuildComparison,
) (BuildsCompared, error) {
	c.Ignore = slices.Concat(c.Ignore, builds[1].config.Ignore)
	comparison, err := diff.NewComparison(c.Scope)
	if err != nil {
		return BuildsCompared{}, err
	}
	comparison.AcrossBuilds(diff.Builds{Renamed: c.Renamed, Paths: c.pathsOf(builds)})
	scratch, remove, err := rundir.Scratch()
	if err != nil {
		return BuildsCompared{}, rpc.AsError(err, rpc.KindIO)
	}
	defer remove()

	var compared BuildsCompared
	p := lockstepPlay{steps: steps, withoutChecks: true, ending: compared.keepEnd}
	for i, b := range builds {
		b = b.forComparing(scratch)
		b.lockstep = &trace.Lockstep{
			Ignore:         c.Ignore,
			Only:           c.Only,
			OtherBuild:     true,
			WithoutSymbols: c.withBrowser,
			Diverted:       c.Diverted[i],
		}
		p.builds = append(p.builds, b)
	}
	result, err := lockstep.Compare(ctx, lockstep.Options{
		Runs:       c.runs(),
		Play:       p.play,
		Comparison: comparison,
		EveryTick:  c.EveryTick,
		Progress:   func(lockstep.Progress) {},
		Builds:     &c.Aspects,
	})
	if apart := (*mustPlayApart)(nil); errors.As(err, &apart) {
		return BuildsCompared{}, rpc.Errorf(rpc.KindRefused, "%s, so its builds cannot be played side by side", apart.why)
	}
	if err != nil {
		return BuildsCompared{}, err
	}
	if err := comparison.CheckScope(); err != nil && result.Difference == nil {
		return BuildsCompared{}, rpc.AsError(err, rpc.KindNotFound)
	}
	compared.Result = result
	compared.Unshared = comparison.Unshared()
	compared.uncompared = comparison.Uncompared()
	compared.noted = comparison.Noted()
	return compared, nil
}

func (c BuildComparison) runs() []diff.Run {
	if c.withBrowser {
		return []diff.Run{{Number: 1, Build: diff.Native}, {Number: 2, Build: diff.Browser}}
	}
	return []diff.Run{{Number: 1}, {Number: 2}}
}

// pathsOf returns diff.Builds.Paths.
func (c BuildComparison) pathsOf(builds [2]Built) [][2]string {
	base := builds[0].Program
	head := builds[1].Program
	// The head's module may be reached through a link, which Roots does not have.
	paths := [][2]string{{base.Executable, head.Executable}, {base.Root, head.Root}}
	if c.Roots[0] != "" {
		paths = append(paths, c.Roots)
	}
	return paths
}

// keepEnd keeps what the game of a run can still tell.
func (c *BuildsCompared) keepEnd(ctx context.Context, run int, game *lockstepGame) {
	c.Failures[run] = nil
	c.Usage[run] = rpc.Usage{}
	if run == 0 {
		c.lastTick = game.outcome.Tick
	}
	if failure := game.ended.Failure; failure != nil {
		c.Failures[run] = rpc.AsError(failure, rpc.KindRefused)
	} else if game.status != nil {
		budget, _ := Call(ctx, game.session, rpc.Budget{})
		c.Usage[run] = budget.Usage
	}
}
