package cache

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"

	"github.com/gofrs/flock"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// Borrow returns an empty folder that is the caller's until it calls giveBack, which empties it.
// A purpose gets the same path each time that it is free, so the go command can reuse what it has
// compiled there.
func Borrow(ctx context.Context, kind Kind, purpose string) (dir string, giveBack func(), err error) {
	done, err := Use(ctx)
	if err != nil {
		return "", nil, err
	}
	dir, held, err := lockFreeEntry(kind, purpose)
	if err != nil {
		done()
		return "", nil, err
	}
	giveBack = func() {
		// What cannot be removed is trimmed later.
		_ = disk.RemoveAll(dir)
		_ = held.Close()
		done()
	}
	// A process that was killed may have left its files.
	if err = disk.RemoveAll(dir); err == nil {
		err = os.Mkdir(dir, 0o777)
	}
	if err != nil {
		giveBack()
		return "", nil, unusableError(err)
	}
	return dir, giveBack, nil
}

// lockFreeEntry locks the first of a purpose's entries that nobody holds.
func lockFreeEntry(kind Kind, purpose string) (entry string, held *flock.Flock, err error) {
	for number := 0; ; number++ {
		hash := sha256.Sum256(fmt.Appendln(nil, purpose, number))
		if entry, err = Path(kind, fmt.Sprintf("%x", hash[:8])); err != nil {
			return "", nil, err
		}
		held = flock.New(entry + lockSuffix)
		isFree, err := held.TryLock()
		if err != nil {
			return "", nil, unusableError(err)
		}
		if isFree {
			return entry, held, nil
		}
	}
}
