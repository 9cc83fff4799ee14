//go:build unix

package transport

import (
	"errors"
	"os"
	"syscall"
)

// restrictSocket sets the mode before the socket has a name, which closes the
// gap before the chmod on the systems that honour it.
func restrictSocket(_, _ string, c syscall.RawConn) error {
	return c.Control(func(fd uintptr) { _ = syscall.Fchmod(int(fd), 0o600) })
}

func restrictFile(path string) error { return os.Chmod(path, 0o600) }

func isBacklogFull(err error) bool { return errors.Is(err, syscall.EAGAIN) }
