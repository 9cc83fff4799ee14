package overlay

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
)

func TestADownloadedToolchainIsReachedWithOrWithoutLinks(t *testing.T) {
	for name, symlink := range map[string]func(target, link string) error{
		"the system's": os.Symlink,
		"refused":      func(_, _ string) error { return errors.New("a required privilege is not held") },
		"not made":     func(_, _ string) error { return nil },
	} {
		t.Setenv(cache.EnvDir, t.TempDir())
		toolchain := Toolchain{GOROOT: t.TempDir()}
		check(t, fork.Files{"src/os/file.go": []byte("package os\n")}.Write(toolchain.GOROOT))
		root, err := toolchain.alias(t.Context(), symlink)
		check(t, err)
		data, err := os.ReadFile(filepath.Join(root, "src", "os", "file.go"))
		if root == toolchain.GOROOT || string(data) != "package os\n" {
			t.Errorf("%s: %s has %q: %v", name, root, data, err)
		}
	}
}
