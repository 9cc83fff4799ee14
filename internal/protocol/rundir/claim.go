package rundir

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync/atomic"
)

// Claim is a stem for the names of some files in the runtime folder. It has the
// pid of its process and a socket, so once both are gone anyone can tell that the
// files are left over.
type Claim struct {
	Stem     string
	Socket   string
	Listener net.Listener
}

// The endings that follow a stem.
const (
	socketSuffix  = ".own"
	LogSuffix     = ".log"
	JournalSuffix = ".journal"
	HistorySuffix = ".history"
	homesSuffix   = ".homes"
	scratchSuffix = ".scratch"
)

var (
	suffixes = []string{socketSuffix, LogSuffix, JournalSuffix, HistorySuffix, HistorySuffix + homesSuffix, scratchSuffix}
	claims   atomic.Int64
	claimed  = regexp.MustCompile(`^(ep(\d+)-[0-9a-z]+)(\..*)$`)
)

// Claim returns a stem that no file has. The caller must close its Listener.
func (d Dir) Claim() (c Claim, err error) {
	// An earlier process may have had this pid.
	for c.Stem == "" || slices.ContainsFunc(suffixes, func(suffix string) bool {
		_, err := os.Lstat(c.Stem + suffix)
		return err == nil
	}) {
		c.Stem = filepath.Join(string(d), fmt.Sprintf("ep%d-%s", os.Getpid(), strconv.FormatInt(claims.Add(1), 36)))
	}
	c.Socket = c.Stem + socketSuffix
	c.Listener, err = Listen(c.Socket)
	return c, err
}

// ClaimOf returns the pid and the socket of the claim that a file belongs to, if it does.
func ClaimOf(path string) (pid int, socket string, ok bool) {
	m := claimed.FindStringSubmatch(filepath.Base(path))
	if m == nil || !slices.Contains(suffixes, m[3]) {
		return 0, "", false
	}
	pid, err := strconv.Atoi(m[2])
	return pid, filepath.Join(filepath.Dir(path), m[1]+socketSuffix), err == nil
}

// Scratch makes a folder for temporary files. If this process is killed before it
// calls remove, the next command that looks for a game does so.
func Scratch() (path string, remove func(), err error) {
	d, err := Open()
	if err != nil {
		return "", nil, err
	}
	c, err := d.Claim()
	if err != nil {
		return "", nil, err
	}
	path = c.Stem + scratchSuffix
	if err := os.Mkdir(path, 0o700); err != nil {
		return "", nil, errors.Join(err, c.Listener.Close())
	}
	return path, func() { _, _ = os.RemoveAll(path), c.Listener.Close() }, nil
}
