package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// shardShift leaves each shard more numbers for its runs than any search can use.
const shardShift = 40

// shardFolderName matches the name of a shard's folder.
var shardFolderName = regexp.MustCompile(`^shard-\d+-of-\d+$`)

// Shard is one of Of searches that are made side by side, counting from 1. The zero value is a search on its own.
// They play the same game with the same seed, so that each can use the others' plans, but with other input.
type Shard struct{ Index, Of int }

// stream returns the second half of the seed of a run's random numbers.
func (s Shard) stream(run int64) uint64 { return uint64(s.Index)<<shardShift + uint64(run) }

// folder returns the folder that the search writes to.
func (o Options) folder() string {
	if o.Shard.Of == 0 {
		return o.Out
	}
	return filepath.Join(o.Out, fmt.Sprintf("shard-%d-of-%d", o.Shard.Index, o.Shard.Of))
}

// otherStore is what a search has left in a folder that this one only reads.
type otherStore struct {
	store
	folder string
}

// loadOtherStores reads the stores in Out and in its shards' folders, apart from the search's own.
func (o Options) loadOtherStores(gameName string) ([]otherStore, error) {
	entries, err := os.ReadDir(o.Out)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	folders := []string{o.Out}
	for _, entry := range entries {
		if entry.IsDir() && shardFolderName.MatchString(entry.Name()) {
			folders = append(folders, filepath.Join(o.Out, entry.Name()))
		}
	}
	var others []otherStore
	for _, folder := range folders {
		if folder == o.folder() {
			continue
		}
		s, err := loadStore(folder, gameName)
		if err != nil {
			return nil, err
		}
		others = append(others, otherStore{store: s, folder: folder})
	}
	return others, nil
}

// merged returns a store with the plans of others too. Each has its best plans first, so they are taken in turn.
func (s store) merged(others []otherStore) store {
	if len(others) == 0 {
		return s
	}
	lists := [][]plan{s.Plans}
	for _, other := range others {
		lists = append(lists, other.Plans)
		s.Runs = max(s.Runs, other.Runs)
		s.Grid = cmp.Or(s.Grid, other.Grid)
	}
	s.Plans = nil
	for i := range maxStoredPlans {
		for _, plans := range lists {
			if i < len(plans) {
				s.Plans = appendUncovered(s.Plans, plans[i], maxStoredPlans)
			}
		}
	}
	return s
}

// adoptFindings takes up the findings of others that the search's own store lacks.
func (e *explorer) adoptFindings(ctx context.Context, others []otherStore) error {
	known := slices.Clone(e.stored.Findings)
	for _, other := range others {
		for _, old := range other.Findings {
			if slices.ContainsFunc(known, func(f storedFinding) bool { return f.Cause.same(old.Cause) }) {
				continue
			}
			known = append(known, old)
			script := filepath.Join(other.folder, old.Cause.name()) + disk.ScriptSuffix
			if err := e.resumeFinding(ctx, old, script, e.adoptScript); err != nil {
				return err
			}
		}
	}
	return nil
}

// adoptScript gives a finding a script in the search's own folder, if it still repeats.
// A script's paths are relative to its folder, so it cannot be copied.
func (e *explorer) adoptScript(ctx context.Context, f *Finding) (repeats bool, err error) {
	if err := e.writeScript(ctx, f); err != nil || f.Repeats {
		return f.Repeats, err
	}
	return false, os.Remove(f.Script)
}
