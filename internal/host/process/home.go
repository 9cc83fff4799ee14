package process

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// Home is a folder that stands in for the user's home folder, for one game.
//
// Each of the game's processes has it at the same path, since the game's state may hold
// that path, and finds it as it was at the last reset. So a reset keeps what the game has
// saved, and a replay does not find what the first run wrote.
type Home struct {
	// Dir is empty for a game that has the user's own home folder.
	Dir string
	// From is the copy that Dir is filled from. It is empty for an empty home.
	From string `json:",omitempty"`
	// Shared is set if several games have Dir at once. Whoever starts them calls Restore, and each
	// game's sandbox takes what it writes there.
	Shared bool `json:",omitempty"`
	// InUse is set for a replay beside the game that has Dir. The replay gets a copy in its sandbox.
	InUse bool `json:",omitempty"`
}

// The folders that Windows names in APPDATA and LOCALAPPDATA.
const (
	roamingData = "AppData/Roaming"
	localData   = "AppData/Local"
)

// xdgVariables lead to the user's own folders whatever HOME is.
var xdgVariables = []string{"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"}

// standardFolders returns the folders that a game expects a home to have.
func standardFolders() []string {
	switch runtime.GOOS {
	case "windows":
		return []string{roamingData, localData}
	case "darwin":
		return []string{"Library/Application Support", "Library/Caches"}
	default:
		return []string{".config", ".cache", ".local/share", ".local/state"}
	}
}

// exclusiveDir returns Dir, or "" if other games have that too.
func (h Home) exclusiveDir() string {
	if h.Shared || h.InUse {
		return ""
	}
	return h.Dir
}

// restore sets the folder up for a new process.
func (h Home) restore() error {
	if h.exclusiveDir() == "" {
		return nil
	}
	return h.Restore()
}

// standIn makes a home that is in use anew inside a folder, and returns the value of handoff.EnvStandIn.
func (h Home) standIn(parent string) (string, error) {
	if !h.InUse || h.Dir == "" {
		return "", nil
	}
	fresh := Home{Dir: filepath.Join(parent, "home"), From: h.From}
	return h.Dir + "\n" + fresh.Dir, fresh.Restore()
}

// Restore makes the folder what it is at the start of a run.
func (h Home) Restore() error {
	if h.Dir == "" {
		return nil
	}
	errs := []error{disk.RemoveAll(h.Dir)}
	if h.From != "" {
		errs = append(errs, copyFolder(h.Dir, h.From))
	}
	for _, folder := range standardFolders() {
		errs = append(errs, os.MkdirAll(filepath.Join(h.Dir, folder), 0o700))
	}
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("cannot make the game's home folder: %w", err)
	}
	return nil
}

// redirect returns an environment in which this is the home folder.
func (h Home) redirect(environ []string, isWrapper bool) []string {
	if h.Dir == "" {
		return environ
	}
	own := homeSettings(runtime.GOOS, h.Dir)
	// Left unset, the XDG variables follow HOME, also a HOME that the user gives.
	environ = slices.DeleteFunc(environ, func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(xdgVariables, name)
	})
	defaults := displaySettings()
	if isWrapper {
		defaults = append(defaults, goSettings()...)
	}
	return slices.Concat(defaults, environ, own)
}

// homeSettings returns the variables that make a folder the home folder on a system.
func homeSettings(system, dir string) []string {
	env := []string{"HOME=" + dir}
	if system == "windows" {
		env = append(env,
			"USERPROFILE="+dir,
			"APPDATA="+filepath.Join(dir, roamingData),
			"LOCALAPPDATA="+filepath.Join(dir, localData),
		)
	}
	return env
}

// displaySettings lead to what the display and Mesa keep in the real home: the right to
// open a window, and compiled shaders.
func displaySettings() []string {
	var env []string
	if dir, err := os.UserHomeDir(); err == nil {
		env = append(env, "XAUTHORITY="+filepath.Join(dir, ".Xauthority"))
	}
	if dir, err := os.UserCacheDir(); err == nil {
		env = append(env, "MESA_SHADER_CACHE_DIR="+dir)
	}
	return env
}

// goSettings lead to the go command's caches in the real home, for a wrapper such as "go run".
func goSettings() []string {
	// Without a go command, nothing needs the settings.
	out, _ := gocmd.Go{}.Run(context.Background(), "env", "-json", "GOCACHE", "GOMODCACHE", "GOPATH", "GOENV")
	var settings map[string]string
	_ = json.Unmarshal(out, &settings)
	var env []string
	for name, value := range settings {
		env = append(env, name+"="+value)
	}
	return env
}

// Snapshot returns a home that starts as this one is now. No process may be using it.
func (h Home) Snapshot() (Home, error) {
	if h.exclusiveDir() == "" {
		return h, nil
	}
	from, err := os.MkdirTemp(filepath.Dir(h.Dir), "kept")
	if err != nil {
		return h, err
	}
	return Home{Dir: h.Dir, From: from}, copyFolder(from, h.Dir)
}
