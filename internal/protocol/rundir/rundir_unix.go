//go:build unix

package rundir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"syscall"
)

// defaultDir ignores TMPDIR and XDG_RUNTIME_DIR, which differ between a user's
// shells, editors and cron jobs; those must all find the same games.
func defaultDir() string { return "/tmp/ebipilot-" + strconv.Itoa(os.Getuid()) }

func makePrivate(path string) error {
	// A link is checked as well as its target: its owner could repoint it.
	var info fs.FileInfo
	for _, stat := range []func(string) (fs.FileInfo, error){os.Lstat, os.Stat} {
		var err error
		if info, err = stat(path); err != nil {
			return err
		}
		if st, ok := info.Sys().(*syscall.Stat_t); ok && int(st.Uid) != os.Getuid() {
			return fmt.Errorf("it belongs to user %d", st.Uid)
		}
	}
	if info.Mode()&fs.ModeSticky != 0 {
		return errors.New("it is shared with other users")
	}
	if info.Mode().Perm() != 0o700 {
		return os.Chmod(path, 0o700)
	}
	return nil
}
