package build

import (
	"debug/buildinfo"
	"os"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
)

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
	if err := disk.WriteAtomic(to, contents, 0o755); err != nil {
		return err
	}
	// WriteAtomic keeps the permissions of a file that it replaces.
	return os.Chmod(to, 0o755)
}
