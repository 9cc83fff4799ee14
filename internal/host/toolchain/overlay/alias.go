package overlay

import (
	"context"
	"os"
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
)

// alias returns a path in the cache that has the toolchain's GOROOT. That is a link, or a
// copy where symlink cannot make one, as on Windows without a privilege.
func (t Toolchain) alias(ctx context.Context, symlink func(target, link string) error) (string, error) {
	const name = "go"
	isUsable := func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, name, "src"))
		return err == nil
	}
	fill := func(dir string) error {
		root := filepath.Join(dir, name)
		// Wine reports a link that it has not made.
		if symlink(t.GOROOT, root) == nil && isUsable(dir) {
			return nil
		}
		_ = os.Remove(root)
		return os.CopyFS(root, os.DirFS(t.GOROOT))
	}
	key := fork.Files{t.GOROOT: nil}.Hash()
	// To check each of a copy's thousands of files would slow every build.
	dir, err := cache.Editable(ctx, cache.GoRoot, key, fill, isUsable)
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, name), nil
}
