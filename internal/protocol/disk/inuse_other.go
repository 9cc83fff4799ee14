//go:build !windows

package disk

import "os"

func mayBeInUse(error) bool { return false }

func openRemovable(path string, flag int) (*os.File, error) { return os.OpenFile(path, flag, 0o600) }
