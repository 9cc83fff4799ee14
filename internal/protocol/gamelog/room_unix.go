//go:build linux || darwin

package gamelog

import (
	"os"
	"syscall"
)

// minFreeBytes is the least space that counts as room, as a file system refuses writes
// a little before it has none.
const minFreeBytes = 64 << 10

func isDiskFull(file *os.File) bool {
	var disk syscall.Statfs_t
	if syscall.Fstatfs(int(file.Fd()), &disk) != nil {
		return false
	}
	// A file system with no fixed size has no blocks.
	return disk.Blocks > 0 && disk.Bavail*uint64(disk.Bsize) < minFreeBytes
}

// isAtSizeLimit reports whether a file is as large as this process may make one.
func isAtSizeLimit(file *os.File) bool {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit) != nil {
		return false
	}
	info, err := file.Stat()
	return err == nil && uint64(info.Size()) >= limit.Cur
}
