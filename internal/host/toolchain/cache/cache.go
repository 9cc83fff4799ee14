// Package cache is the folder of forks and built games, which any number of
// processes may fill at once.
package cache

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// EnvDir is the environment variable that moves the cache.
const EnvDir = "EBIPILOT_CACHE_DIR"

// Kind is a folder of the cache.
type Kind string

// The kinds of entry. The key of each ends with a hash of 16 hexadecimal digits.
const (
	Engine  Kind = "engine"  // A fork.
	Library Kind = "library" // A library's files with hooks in them.
	Agent   Kind = "agent"   // The code that is linked into games.
	Mod     Kind = "mod"     // A copy of go.mod or go.work, or an overlay's list.
	Std     Kind = "std"     // The changed files of a standard library.
	GoRoot  Kind = "goroot"  // A link to a downloaded toolchain, or a copy of it.
	Fetched Kind = "fetched" // A module that requires a published game.
	Source  Kind = "source"  // The Go files of the self-test's game.
	Game    Kind = "game"    // One version of a program.
	Warm    Kind = "warm"    // An empty folder, which says that some packages have been compiled.

	Admitted Kind = "admitted" // An empty folder, which says that an untested engine has passed the self-test.
	Tree     Kind = "tree"     // A revision of a repository, while it is in use.
)

var kinds = []Kind{Engine, Library, Agent, Mod, Std, GoRoot, Fetched, Source, Game, Warm, Admitted, Tree}

// An entry is a folder. These suffixes, added to its path, name the files that go with it.
const (
	lockSuffix  = ".lock"
	sealSuffix  = ".seal"
	draftSuffix = ".draft"
)

// lockRetryInterval is how often a lock that someone else holds is tried again.
const lockRetryInterval = 20 * time.Millisecond

// Root returns the cache's own folder, which may not exist yet.
func Root() (string, error) {
	root := os.Getenv(EnvDir)
	if root == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("there is no cache folder (%w); set %s", err, EnvDir)
		}
		root = filepath.Join(base, "ebipilot")
	}
	root, err := filepath.Abs(root)
	if err != nil {
		return "", unusableError(err)
	}
	return root, nil
}

// Path returns the absolute path of an entry, and makes the folder that holds it.
func Path(kind Kind, key string) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	parent := filepath.Join(root, string(kind))
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", unusableError(err)
	}
	return filepath.Join(parent, key), nil
}

func unusableError(cause error) error {
	return fmt.Errorf("cannot use the cache: %w; set %s to a folder that you can write", cause, EnvDir)
}

// FillFunc writes the files of an entry into the empty folder dir.
type FillFunc func(dir string) error

// Folder returns an entry whose key stands for its contents. If the entry is missing or
// damaged, fill writes it under another name first, so it is either absent or whole.
func Folder(ctx context.Context, kind Kind, key string, fill FillFunc) (string, error) {
	return findOrFill(ctx, kind, key, fill, intact)
}

// Editable is like Folder, for an entry that the go command may change. Its seal cannot
// tell such a change from damage, so valid says whether the entry is still of use.
func Editable(ctx context.Context, kind Kind, key string, fill FillFunc, valid func(dir string) bool) (string, error) {
	return findOrFill(ctx, kind, key, fill, func(dir string) bool {
		sealed := touch(dir)
		return sealed && valid(dir)
	})
}

func findOrFill(ctx context.Context, kind Kind, key string, fill FillFunc, valid func(string) bool) (string, error) {
	entry, err := Path(kind, key)
	if err != nil {
		return "", err
	}
	if valid(entry) {
		return entry, nil
	}
	unlock, err := lock(ctx, entry)
	if err != nil {
		return "", err
	}
	defer unlock()
	// Whoever held the lock may have filled the entry.
	if valid(entry) {
		return entry, nil
	}
	if err := fillThroughDraft(entry, fill); err != nil {
		return "", errors.Join(err, disk.RemoveAll(entry+draftSuffix))
	}
	return entry, writeSeal(entry)
}

func fillThroughDraft(entry string, fill FillFunc) error {
	draft, err := newDraft(entry)
	if err != nil {
		return err
	}
	if err := fill(draft); err != nil {
		return err
	}
	return replace(entry, draft)
}

// lock waits until no other process or goroutine holds an entry.
func lock(ctx context.Context, entry string) (unlock func(), err error) {
	file := flock.New(entry + lockSuffix)
	if _, err := file.TryLockContext(ctx, lockRetryInterval); err != nil {
		return nil, err
	}
	return func() { _ = file.Close() }, nil
}

// newDraft returns an empty folder for the work on an entry.
// The caller must hold the entry's lock, and remove the folder.
func newDraft(entry string) (string, error) {
	draft := entry + draftSuffix
	if err := disk.RemoveAll(draft); err != nil {
		return "", err
	}
	return draft, os.Mkdir(draft, 0o777)
}

// replace moves the folder dir to an entry's place, and leaves the entry without a seal.
func replace(entry, dir string) error {
	if err := disk.RemoveAll(entry + sealSuffix); err != nil {
		return err
	}
	if err := disk.RemoveAll(entry); err != nil {
		return err
	}
	return disk.Rename(dir, entry)
}
