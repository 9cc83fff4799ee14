package launch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
)

// home is a folder that stands in for the user's, for one game.
//
// Each of the game's processes has it at the same path, which its state may hold,
// and finds it as it was at the last reset. So a reset keeps what the game has
// saved, and a replay does not find what the first run wrote.
type home struct {
	Dir string
	// From is the copy to start from; empty for nothing.
	From string `json:",omitempty"`
}

// besideHome are the variables that lead to the user's own folders whatever HOME is.
var besideHome = []string{"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"}

// enter sets the folder up for a new process, and returns environ as that is to have it.
func (h home) enter(environ []string, wrapper bool) ([]string, error) {
	if h.Dir == "" {
		return environ, nil
	}
	folders := map[string][]string{
		"windows": {"AppData/Roaming", "AppData/Local"},
		"darwin":  {"Library/Application Support", "Library/Caches"},
	}[runtime.GOOS]
	if folders == nil {
		folders = []string{".config", ".cache", ".local/share", ".local/state"}
	}
	errs := []error{os.RemoveAll(h.Dir)}
	if h.From != "" {
		errs = append(errs, copyFolder(h.Dir, h.From))
	}
	for _, folder := range folders {
		errs = append(errs, os.MkdirAll(filepath.Join(h.Dir, folder), 0o700))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, fmt.Errorf("cannot make the game's home folder: %w", err)
	}

	own := []string{"HOME=" + h.Dir}
	if runtime.GOOS == "windows" {
		own = append(own, "USERPROFILE="+h.Dir, "APPDATA="+filepath.Join(h.Dir, folders[0]), "LOCALAPPDATA="+filepath.Join(h.Dir, folders[1]))
	}
	// Left unset, these follow HOME, also one that the user gives.
	environ = slices.DeleteFunc(environ, func(setting string) bool {
		key, _, _ := strings.Cut(setting, "=")
		return slices.Contains(besideHome, key)
	})
	return slices.Concat(toolSettings(wrapper), environ, own), nil
}

// toolSettings lead to what the machine, and not the game, keeps in the real
// home: the right to open a window, compiled shaders, and for "go run" its caches.
func toolSettings(wrapper bool) (env []string) {
	if dir, err := os.UserHomeDir(); err == nil {
		env = append(env, "XAUTHORITY="+filepath.Join(dir, ".Xauthority"))
	}
	if dir, err := os.UserCacheDir(); err == nil {
		env = append(env, "MESA_SHADER_CACHE_DIR="+dir)
	}
	if !wrapper {
		return env
	}
	var settings map[string]string
	out, _ := gocmd.Go{}.Run(context.Background(), "env", "-json", "GOCACHE", "GOMODCACHE", "GOPATH", "GOENV")
	_ = json.Unmarshal(out, &settings) // Without a go command, nothing needs them.
	for key, value := range settings {
		env = append(env, key+"="+value)
	}
	return env
}

// keep returns the home that starts as this one is now. No process may be using it.
func (h home) keep() (home, error) {
	if h.Dir == "" {
		return h, nil
	}
	from, err := os.MkdirTemp(filepath.Dir(h.Dir), "kept")
	if err == nil {
		err = copyFolder(from, h.Dir)
	}
	return home{h.Dir, from}, err
}

// copyFolder differs from os.CopyFS in keeping permissions and passing over sockets and pipes.
func copyFolder(to, from string) error {
	return fs.WalkDir(os.DirFS(from), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		src, dst := filepath.Join(from, name), filepath.Join(to, name)
		switch info, err := d.Info(); {
		case err != nil:
			return err
		case d.IsDir():
			return os.MkdirAll(dst, info.Mode().Perm()|0o700)
		case d.Type() == fs.ModeSymlink:
			target, err := os.Readlink(src)
			return errors.Join(err, os.Symlink(target, dst))
		case d.Type().IsRegular():
			data, err := os.ReadFile(src)
			return errors.Join(err, os.WriteFile(dst, data, info.Mode().Perm()))
		}
		return nil
	})
}
