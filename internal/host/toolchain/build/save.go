package build

import (
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
)

// RunnablePath adds ".exe" to a path with no extension if this is Windows, which would not run the program without.
func (p Program) RunnablePath(path string) string {
	if runtime.GOOS == "windows" && filepath.Ext(p.Executable) == ".exe" && filepath.Ext(path) == "" {
		return path + ".exe"
	}
	return path
}

// SaveAs copies a built program out of the cache. Like go build, it replaces
// an earlier program but no other file.
func (p Program) SaveAs(path string) error {
	if isOtherFile(path) {
		return rpc.Errorf(rpc.KindIO, "%s exists and is not a Go program, so it is left alone", path)
	}
	if err := copyExecutable(p.Executable, path); err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	return nil
}

// isOtherFile reports whether path is a file that holds something other than a Go program.
func isOtherFile(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	_, err = buildinfo.ReadFile(path)
	return err != nil
}

func copyExecutable(from, to string) error {
	contents, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	err = disk.WriteAtomic(to, contents, 0o755)
	if runtime.GOOS == "windows" && errors.Is(err, fs.ErrPermission) && isFile(to) {
		err = replaceRunning(to, contents)
	}
	if err != nil {
		return err
	}
	// WriteAtomic keeps the permissions of a file that it replaces.
	return os.Chmod(to, 0o755)
}

// replaceRunning moves a program out of the way, as go build does. Windows allows that while it runs.
func replaceRunning(path string, contents []byte) error {
	aside := path + "~"
	if isOtherFile(aside) {
		return fmt.Errorf("%s is in use, and %s is in the way of moving it", path, aside)
	}
	if err := os.Rename(path, aside); err != nil {
		return err
	}
	if err := disk.WriteAtomic(path, contents, 0o755); err != nil {
		return errors.Join(err, os.Rename(aside, path))
	}
	return nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
