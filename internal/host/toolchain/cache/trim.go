package cache

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// These are the bounds of the cache. A program that a game's record names is exempt from all of them.
const (
	// maxSize is the total size above which the entries that were used longest ago are removed.
	maxSize = 2 << 30
	// minIdle is how long after its last use an entry is safe from maxSize. A run of
	// tests may be between two games, and then no record names its program.
	minIdle = time.Hour
	// maxIdle is how long any entry may go unused.
	maxIdle = 30 * 24 * time.Hour
	// maxVersions is how many versions of one program are kept. It is well over one
	// so that a run of tests keeps its program while the developer builds newer ones.
	maxVersions = 10
)

// grown is set when this process has added to the cache since it last trimmed it.
var grown atomic.Bool

// cacheLock returns the lock of the whole cache.
// Users of the cache share it, and whoever removes entries holds it alone.
func cacheLock() (*flock.Flock, error) {
	path, err := Path("", "ebipilot.lock")
	if err != nil {
		return nil, err
	}
	return flock.New(path), nil
}

// Use keeps entries from being removed until done is called. Calling done also brings
// the cache within its bounds, if it has grown and nobody else is using it.
func Use(ctx context.Context) (done func(), err error) {
	whole, err := cacheLock()
	if err != nil {
		return nil, err
	}
	if _, err := whole.TryRLockContext(ctx, lockRetryInterval); err != nil {
		return nil, err
	}
	return func() {
		_ = whole.Close()
		if grown.Load() {
			trimIfAlone(whole)
		}
	}, nil
}

func trimIfAlone(whole *flock.Flock) {
	alone, _ := whole.TryLock()
	if !alone {
		return
	}
	defer func() { _ = whole.Close() }()
	grown.Store(false)
	_, _ = removeEntries(outOfBounds) // What cannot be removed does no harm.
}

func outOfBounds(e entryInfo, totalSize int64) bool {
	idle := time.Since(e.lastUse)
	if idle > maxIdle || e.newerVersions >= maxVersions {
		return true
	}
	return totalSize > maxSize && idle > minIdle
}

// Removed is what has been taken out of the cache.
type Removed struct {
	Entries int   `json:"entries"`
	Bytes   int64 `json:"bytes"`
	// Kept counts the programs that stay, as their games may be launched again.
	Kept int `json:"kept"`
}

// Clean empties the cache. It waits for those who are using it until ctx ends.
func Clean(ctx context.Context) (Removed, error) {
	whole, err := cacheLock()
	if err != nil {
		return Removed{}, err
	}
	if _, err := whole.TryLockContext(ctx, lockRetryInterval); err != nil {
		return Removed{}, err
	}
	defer func() { _ = whole.Close() }()
	return removeEntries(func(entryInfo, int64) bool { return true })
}

// removeEntries removes the entries that unwanted picks, except those with a program that is on record.
// It asks about the longest unused entry first, and gives the size of all that are left.
// The caller must hold the cacheLock alone.
func removeEntries(unwanted func(e entryInfo, totalSize int64) bool) (Removed, error) {
	entries, err := listEntries()
	if err != nil {
		return Removed{}, err
	}
	var totalSize int64
	for _, e := range entries {
		totalSize += e.size
	}
	records := gameRecords()
	var removed Removed
	var failures []error
	for _, e := range entries {
		if !unwanted(e, totalSize) {
			continue
		}
		if holdsProgram(e.path, records) {
			removed.Kept++
			continue
		}
		failures = append(failures, removeEntry(e.path))
		removed.Entries++
		removed.Bytes += e.size
		totalSize -= e.size
	}
	return removed, errors.Join(failures...)
}

func removeEntry(entry string) error {
	var failures []error
	for _, suffix := range []string{sealSuffix, "", draftSuffix, lockSuffix} {
		if err := os.RemoveAll(entry + suffix); err != nil {
			failures = append(failures, fmt.Errorf("cannot empty the cache: %w", err))
		}
	}
	return errors.Join(failures...)
}

// gameRecords returns the records in the runtime folder. It ignores errors, because
// a game whose record cannot be read cannot be launched again either.
func gameRecords() []rundir.Record {
	dir, err := rundir.Open()
	if err != nil {
		return nil
	}
	records, _ := dir.Records()
	return records
}

// holdsProgram reports whether one of the records names a program inside an entry.
func holdsProgram(entry string, records []rundir.Record) bool {
	return slices.ContainsFunc(records, func(r rundir.Record) bool {
		return strings.HasPrefix(r.Program, entry+string(filepath.Separator))
	})
}
