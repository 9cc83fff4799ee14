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
)

// EnvDir is the environment variable that moves the cache.
const EnvDir = "EBIPILOT_CACHE_DIR"

// Kind is a folder of the cache.
type Kind string

// The kinds of entry. The key of each ends with a hash of 16 hexadecimal digits.
const (
	Engine  Kind = "engine"  // A fork.
	Agent   Kind = "agent"   // The code that is linked into games.
	Mod     Kind = "mod"     // A copy of go.mod or go.work, or an overlay's list.
	Std     Kind = "std"     // The changed files of a standard library.
	GoRoot  Kind = "goroot"  // A link to a downloaded toolchain.
	Fetched Kind = "fetched" // A module that requires a published game.
	Game    Kind = "game"    // A program.
)

var kinds = []Kind{Engine, Agent, Mod, Std, GoRoot, Fetched, Game}

// These follow an entry's path.
const (
	lockSuffix  = ".lock"
	sealSuffix  = ".seal"
	draftSuffix = ".draft"
)

const lockRetry = 20 * time.Millisecond

// Path returns the absolute path of an entry, whose parent it makes.
func Path(kind Kind, key string) (string, error) {
	root := os.Getenv(EnvDir)
	if root == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("there is no cache folder (%w); set %s", err, EnvDir)
		}
		root = filepath.Join(base, "ebipilot")
	}
	parent, err := filepath.Abs(filepath.Join(root, string(kind)))
	if err == nil {
		err = os.MkdirAll(parent, 0o777)
	}
	if err != nil {
		return "", fmt.Errorf("cannot use the cache: %w; set %s to a folder that you can write", err, EnvDir)
	}
	return filepath.Join(parent, key), nil
}

// Lock waits until no other process or goroutine holds the entry at path.
func Lock(ctx context.Context, path string) (unlock func(), err error) {
	lock := flock.New(path + lockSuffix)
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}

// Draft returns an empty folder for the work on an entry. The caller must have its Lock, and remove the folder.
func Draft(entry string) (string, error) {
	draft := entry + draftSuffix
	return draft, errors.Join(os.RemoveAll(draft), os.Mkdir(draft, 0o777))
}

// Folder returns an entry whose key stands for its contents. If it is missing or
// damaged, fill writes it under another name first, so it is either absent or whole.
func Folder(ctx context.Context, kind Kind, key string, fill func(dir string) error) (string, error) {
	return folder(ctx, kind, key, fill, Intact)
}

// Editable is Folder for an entry that the go command may change. sound says whether it is still of use.
func Editable(ctx context.Context, kind Kind, key string, fill func(dir string) error, sound func(dir string) bool) (string, error) {
	return folder(ctx, kind, key, fill, func(dir string) bool { return touch(dir) && sound(dir) })
}

func folder(ctx context.Context, kind Kind, key string, fill func(dir string) error, sound func(dir string) bool) (string, error) {
	path, err := Path(kind, key)
	if err != nil || sound(path) {
		return path, err
	}
	unlock, err := Lock(ctx, path)
	if err != nil {
		return "", err
	}
	defer unlock()
	if sound(path) {
		return path, nil
	}
	draft, err := Draft(path)
	if err == nil {
		err = fill(draft)
	}
	if err == nil {
		err = errors.Join(os.RemoveAll(path+sealSuffix), os.RemoveAll(path), os.Rename(draft, path))
	}
	if err != nil {
		return "", errors.Join(err, os.RemoveAll(draft))
	}
	return path, Seal(path)
}
