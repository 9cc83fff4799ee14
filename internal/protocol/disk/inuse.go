package disk

import (
	"os"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

// Windows refuses to replace or remove a file that is open, and to open one that is being replaced. Another
// command that reads it, or a virus scanner, soon lets go, so the functions here try again. On
// other systems they are those of package os.

const (
	inUseTimeout  = 2 * time.Second
	inUseInterval = 2 * time.Millisecond
)

// Rename is os.Rename.
func Rename(from, to string) error {
	return retryWhile(mayBeInUse, func() error { return os.Rename(from, to) })
}

// Remove is os.Remove.
func Remove(path string) error {
	return retryWhile(mayBeInUse, func() error { return os.Remove(path) })
}

// RemoveAll is os.RemoveAll.
func RemoveAll(path string) error {
	return retryWhile(mayBeInUse, func() error { return os.RemoveAll(path) })
}

// ReadFile is os.ReadFile.
func ReadFile(path string) (data []byte, err error) {
	err = retryWhile(mayBeInUse, func() error {
		data, err = os.ReadFile(path)
		return err
	})
	return data, err
}

// OpenRemovable is os.OpenFile for a private file that may be removed while it is open. It
// knows the flags O_APPEND, O_CREATE and O_EXCL, and always opens for writing.
func OpenRemovable(path string, flag int) (*os.File, error) { return openRemovable(path, flag) }

// retryWhile calls try until its error is not a passing one, or the time is up.
func retryWhile(mayPass func(error) bool, try func() error) (err error) {
	realtime.Poll(inUseTimeout, inUseInterval, func() bool {
		err = try()
		return !mayPass(err)
	})
	return err
}
