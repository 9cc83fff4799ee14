package agent

import (
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
)

// save writes a file that a request asked for, and returns its absolute path.
func save(output string, data []byte) (string, error) {
	path, err := filepath.Abs(output)
	if err == nil {
		err = disk.WriteAtomic(path, data, 0o644)
	}
	if err != nil {
		return "", rpc.AsError(err, rpc.KindIO)
	}
	return path, nil
}
