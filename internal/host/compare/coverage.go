package compare

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/tools/cover"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/revision"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// coverage has the blocks of each changed file, by its path in the repository. A file that is no part of
// the game has none.
type coverage map[string][]cover.ProfileBlock

// tickCoverage is the head's before and after the tick of a difference. Either may be nil.
type tickCoverage struct{ before, after coverage }

// count returns how often a line has run, added up over the blocks that share it. isCounted is false
// for a line that is in no block, as some of a signature are.
func (c coverage) count(file string, line int) (count int, isCounted bool) {
	for _, block := range c[file] {
		if block.StartLine <= line && line <= block.EndLine {
			count += block.Count
			isCounted = true
		}
	}
	return count, isCounted
}

// changeCount returns how often a function's changed lines have run, with those on each side of a cut.
func (c coverage) changeCount(d revision.Declaration) (total int) {
	lines := slices.Clone(d.Lines)
	for _, cut := range d.Cuts {
		lines = append(lines, cut, cut+1)
	}
	for _, line := range lines {
		count, _ := c.count(d.File, line)
		total += count
	}
	return total
}

// readCoverage reads the counters in a folder.
func (j *job) readCoverage(ctx context.Context, program build.Program, dir string) (coverage, error) {
	counted, err := program.Coverage(ctx, dir)
	if err != nil {
		return nil, err
	}
	profiles, err := cover.ParseProfilesFromReader(bytes.NewReader(counted.Profile))
	if err != nil {
		return nil, err
	}
	byName := map[string][]cover.ProfileBlock{}
	for _, profile := range profiles {
		byName[profile.FileName] = profile.Blocks
	}
	blocks := coverage{}
	for _, d := range j.changes.Declarations {
		if _, isKnown := blocks[d.File]; !isKnown {
			file := filepath.Join(j.repository.Root, d.File)
			// A game that is named by its Go file has no import path.
			blocks[d.File] = slices.Concat(byName[importName(file)], byName[file])
		}
	}
	return blocks, nil
}

// importName returns a file's name in a profile: the import path of its package, and its own name.
func importName(file string) string {
	root := build.ModuleOf(file, "")
	relative, _ := filepath.Rel(root, file) // Both are absolute.
	return path.Join(modulePath(root), filepath.ToSlash(relative))
}

// coverageAt replays the head to read its counters on both sides of the tick of a difference.
func (j *job) coverageAt(ctx context.Context, r *run, played *session.Played) (ran tickCoverage, err error) {
	if len(j.changes.Declarations) == 0 {
		return ran, nil
	}
	tick := r.Difference.Tick
	isUnplayed := func(candidate int64) bool { return candidate < 1 || candidate > played.LastTick }
	ticks := slices.DeleteFunc([]int64{tick - 1, tick}, isUnplayed)
	err = played.Revisit(ctx, j.Game.Deadline, ticks, func(visited int64, replay *rpc.Client) error {
		dir, err := os.MkdirTemp(j.scratch, "cover")
		if err != nil {
			return err
		}
		if _, err := replay.Do(ctx, catalog.SaveCoverage{Dir: dir}); err != nil {
			return err
		}
		if visited < tick {
			ran.before, err = j.readCoverage(ctx, r.builds[head].Program, dir)
		} else {
			ran.after, err = j.readCoverage(ctx, r.builds[head].Program, dir)
		}
		return err
	})
	return ran, err
}

// findUnreached lists the changed lines of functions that no run of the head has reached.
func (j *job) findUnreached(ctx context.Context) error {
	if len(j.changes.Declarations) == 0 || len(j.runs) == 0 {
		return nil
	}
	if slices.ContainsFunc(j.runs, (*run).hasLostCounters) {
		return errors.New("a process has died, and taken its coverage with it")
	}
	game := j.runs[0].builds[head]
	ran, err := j.readCoverage(ctx, game.Program, game.CoverDir)
	if err != nil {
		return err
	}
	j.result.Unreached, j.result.ChangedLines = unreachedIn(j.changes.Declarations, ran)
	return nil
}

// hasLostCounters reports whether the head has died of a panic that the agent could not catch, as one before RunGame.
func (r *run) hasLostCounters() bool {
	if r.Difference == nil || r.Difference.Crash == nil {
		return false
	}
	cause := r.Difference.Crash.Cause
	return cause != nil && cause.Kind == rpc.CausePanic && cause.Status != ""
}

// unreachedIn also returns how many changed lines there are that a run could reach.
func unreachedIn(declarations []revision.Declaration, ran coverage) (unreached []report.Unreached, total int) {
	for _, d := range declarations {
		if !d.IsFunction {
			continue
		}
		missed := report.Unreached{Function: d.Name, File: d.File}
		for _, line := range d.Lines {
			count, isCounted := ran.count(d.File, line)
			if !isCounted && len(ran[d.File]) > 0 {
				continue
			}
			total++
			if count == 0 {
				missed.Lines = append(missed.Lines, line)
			}
		}
		if missed.Lines != nil {
			unreached = append(unreached, missed)
		}
	}
	return unreached, total
}
