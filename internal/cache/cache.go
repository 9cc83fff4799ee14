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

// Path returns the absolute path of an entry, whose parent it makes.
func Path(kind, key string) (string, error) {
	root := os.Getenv(EnvDir)
	if root == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("there is no cache folder (%w); set %s", err, EnvDir)
		}
		root = filepath.Join(base, "ebipilot")
	}
	parent, err := filepath.Abs(filepath.Join(root, kind))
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
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}

// Folder returns an entry whose key stands for its contents. If it is missing,
// fill writes it under another name first, so it is either absent or whole.
func Folder(ctx context.Context, kind, key string, fill func(dir string) error) (string, error) {
	path, err := Path(kind, key)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	unlock, err := Lock(ctx, path)
	if err != nil {
		return "", err
	}
	defer unlock()
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	draft := path + ".draft"
	if err := os.RemoveAll(draft); err != nil {
		return "", err
	}
	if err = fill(draft); err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		return "", errors.Join(err, os.RemoveAll(draft))
	}
	return path, nil
}
