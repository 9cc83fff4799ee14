package cache

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// The entries that were used longest ago go once there is more than maxSize, and
// any after maxIdle. One that was used within minIdle stays, as a run of tests may
// be between two games.
const (
	maxSize = 2 << 30
	maxIdle = 30 * 24 * time.Hour
	minIdle = time.Hour
)

// grown is set when this process has added to the cache.
var grown atomic.Bool

// wholeLock is shared by those who use the cache, and held alone to remove from it.
func wholeLock() (*flock.Flock, error) {
	path, err := Path("", "ebipilot.lock")
	return flock.New(path), err
}

// Use keeps entries from being removed until done is called. That then brings the
// cache within its bounds, if it has grown and nobody else is using it.
func Use(ctx context.Context) (done func(), err error) {
	lock, err := wholeLock()
	if err == nil {
		_, err = lock.TryRLockContext(ctx, lockRetry)
	}
	if err != nil {
		return nil, err
	}
	return func() {
		if _ = lock.Close(); !grown.Load() {
			return
		}
		if alone, _ := lock.TryLock(); alone {
			defer func() { _ = lock.Close() }()
			grown.Store(false)
			_, _ = remove(func(e entry, total int64) bool { // What cannot be removed does no harm.
				idle := time.Since(e.used)
				return idle > maxIdle || total > maxSize && idle > minIdle
			})
		}
	}, nil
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
	lock, err := wholeLock()
	if err == nil {
		_, err = lock.TryLockContext(ctx, lockRetry)
	}
	if err != nil {
		return Removed{}, err
	}
	defer func() { _ = lock.Close() }()
	return remove(func(entry, int64) bool { return true })
}

type entry struct {
	path string
	size int64
	used time.Time
}

// entryName tells entries from whatever else a user keeps in the folder.
var entryName = regexp.MustCompile(`^((?:.+-)?[0-9a-f]{16})(?:\.lock|\.seal|\.draft)?$`)

// entries lists the cache, from the longest unused on.
func entries() (list []entry, err error) {
	root, err := Path("", "")
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, kind := range kinds {
		files, _ := os.ReadDir(filepath.Join(root, string(kind))) // There need be none.
		for _, file := range files {
			m := entryName.FindStringSubmatch(file.Name())
			if m == nil {
				continue
			}
			e := entry{path: filepath.Join(root, string(kind), m[1])}
			if seen[e.path] {
				continue
			}
			s, sealed := readSeal(e.path)
			if info, err := os.Stat(e.path + sealSuffix); sealed && err == nil {
				e.used = info.ModTime()
			} else {
				s, _ = survey(e.path, false) // It may be only a lock.
			}
			e.size, seen[e.path] = s.Size, true
			list = append(list, e)
		}
	}
	slices.SortFunc(list, func(a, b entry) int { return a.used.Compare(b.used) })
	return list, nil
}

// remove takes out the entries that goes picks, given the size of all that are left.
func remove(goes func(e entry, total int64) bool) (r Removed, err error) {
	list, err := entries()
	if err != nil {
		return r, err
	}
	var games []rundir.Record
	if dir, err := rundir.Open(); err == nil {
		games, _ = dir.Records() // Without them, no game can be launched again either.
	}
	var total int64
	for _, e := range list {
		total += e.size
	}
	for _, e := range list {
		if !goes(e, total) {
			continue
		}
		if slices.ContainsFunc(games, func(g rundir.Record) bool { return strings.HasPrefix(g.Program, e.path+string(filepath.Separator)) }) {
			r.Kept++
			continue
		}
		for _, suffix := range []string{sealSuffix, "", draftSuffix, lockSuffix} {
			if failure := os.RemoveAll(e.path + suffix); failure != nil {
				err = errors.Join(err, fmt.Errorf("cannot empty the cache: %w", failure))
			}
		}
		r.Entries, r.Bytes, total = r.Entries+1, r.Bytes+e.size, total-e.size
	}
	return r, err
}
