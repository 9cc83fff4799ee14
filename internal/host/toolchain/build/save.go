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
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		if _, err := buildinfo.ReadFile(path); err != nil {
			return rpc.Errorf(rpc.KindIO, "%s exists and is not a Go program, so it is left alone", path)
		}
	}
	contents, err := os.ReadFile(p.Executable)
	if err == nil {
		err = disk.WriteAtomic(path, contents, 0o755)
	}
	if err == nil {
		err = os.Chmod(path, 0o755)
	}
	if err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	return nil
}
