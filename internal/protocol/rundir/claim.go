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
	"strings"
	"sync/atomic"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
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
	socketSuffix   = ".own"
	LogSuffix      = ".log"
	JournalSuffix  = ".journal"
	HistorySuffix  = ".history"
	homesSuffix    = ".homes"
	scratchSuffix  = ".scratch"
	viewSuffix     = ".view"
	nameSuffix     = ".name"
	relaunchSuffix = ".relaunch"
)

var suffixes = []string{
	socketSuffix, LogSuffix, JournalSuffix, HistorySuffix, HistorySuffix + homesSuffix, scratchSuffix,
	viewSuffix, nameSuffix, relaunchSuffix,
}

// claimedName matches the name of a claim's file. Its groups are the stem, the pid and the suffix.
var claimedName = regexp.MustCompile(`^(ep(\d+)-[0-9a-z]+)(\..*)$`)

// claimCount counts the stems that this process has made.
var claimCount atomic.Int64

// Claim returns a stem that no file has. The caller must close its Listener.
func (d Dir) Claim() (Claim, error) {
	stem := d.nextStem()
	// An earlier process may have had this pid.
	for isTaken(stem) {
		stem = d.nextStem()
	}
	socket := stem + socketSuffix
	listener, err := Listen(socket)
	return Claim{Stem: stem, Socket: socket, Listener: listener}, err
}

func (d Dir) nextStem() string {
	// Base 36 keeps the socket's path short.
	serial := strconv.FormatInt(claimCount.Add(1), 36)
	return filepath.Join(string(d), fmt.Sprintf("ep%d-%s", os.Getpid(), serial))
}

func isTaken(stem string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool {
		_, err := os.Lstat(stem + suffix)
		return err == nil
	})
}

// ClaimOf returns the pid and the socket of the claim that a file belongs to, if it does.
func ClaimOf(path string) (pid int, socket string, ok bool) {
	m := claimedName.FindStringSubmatch(filepath.Base(path))
	if m == nil || !slices.Contains(suffixes, m[3]) {
		return 0, "", false
	}
	pid, err := strconv.Atoi(m[2])
	return pid, filepath.Join(filepath.Dir(path), m[1]+socketSuffix), err == nil
}

// claimFile returns the file with this suffix of the claim that has this socket.
func claimFile(socket, suffix string) string {
	return strings.TrimSuffix(socket, socketSuffix) + suffix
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
	go hangUpOnAll(c.Listener)
	remove = func() {
		_ = disk.RemoveAll(path)
		_ = c.Listener.Close()
	}
	return path, remove, nil
}

// hangUpOnAll keeps a listener's queue empty until it is closed. On Windows and macOS a socket whose queue
// is full refuses connections, and so would seem to be a dead process's.
func hangUpOnAll(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		_ = conn.Close()
	}
}
