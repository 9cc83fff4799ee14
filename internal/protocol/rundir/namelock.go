package rundir

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// NameLock lets one claim at a time start a game of some name. Until its first frame, a
// game has no record to show that the name is taken.
//
// A claim announces itself in a file, and has the lock if it then sees no other. Of two that
// see each other, the one whose path sorts later steps back. Unlike a lock of the operating
// system, this needs no shared file that would be left in the folder.
type NameLock struct {
	name string
	path string
}

// NameLock returns the claim's lock on a name, which is not yet held.
func (c Claim) NameLock(name string) NameLock {
	return NameLock{name: name, path: c.Stem + nameSuffix}
}

// TryLock reports whether the lock is now held. Call it again if not, and call Unlock either way.
func (l NameLock) TryLock() (bool, error) {
	rivals, err := l.rivals()
	if err != nil {
		return false, err
	}
	if slices.ContainsFunc(rivals, func(rival string) bool { return rival < l.path }) {
		l.Unlock()
		return false, nil
	}
	if err := os.WriteFile(l.path, []byte(l.name), 0o600); err != nil {
		return false, err
	}
	rivals, err = l.rivals()
	return err == nil && len(rivals) == 0, err
}

// Unlock gives up the lock, or the attempt to get it.
func (l NameLock) Unlock() { _ = disk.Remove(l.path) }

// rivals returns the files of the other live claims that want the name.
func (l NameLock) rivals() ([]string, error) {
	dir := filepath.Dir(l.path)
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var rivals []string
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		stem, isLock := strings.CutSuffix(path, nameSuffix)
		if !isLock || path == l.path {
			continue
		}
		name, err := os.ReadFile(path)
		if err == nil && string(name) == l.name && Listening(stem+socketSuffix) {
			rivals = append(rivals, path)
		}
	}
	return rivals, nil
}
