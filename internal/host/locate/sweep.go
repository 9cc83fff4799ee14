package locate

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// settling is how old a file must be for a live pid in its name to be taken for another process's.
const settling = time.Minute

// sweep removes the files that killed processes have left, and that no record names.
func sweep(dir rundir.Dir) {
	entries, _ := os.ReadDir(string(dir)) // Records has just read it.
	left := map[string]string{}           // Each with its socket.
	for _, e := range entries {
		path := filepath.Join(string(dir), e.Name())
		pid, socket, ours := rundir.ClaimOf(path)
		if !ours && e.Type() == os.ModeSocket {
			pid, ours = dir.PIDOf(path)
			socket = path
		}
		if info, err := e.Info(); ours && err == nil && (!osproc.Alive(pid) || time.Since(info.ModTime()) > settling) {
			left[path] = socket
		}
	}
	if len(left) == 0 {
		return
	}
	// An owner writes a record before it stops listening, so this is the order to look in.
	for path, socket := range left {
		if rundir.Listening(socket) {
			delete(left, path)
		}
	}
	records, err := dir.Records()
	for path := range left {
		if err == nil && !slices.ContainsFunc(records, func(r rundir.Record) bool { return r.Names(path) }) {
			_ = os.RemoveAll(path)
		}
	}
}

// ForgetEnded removes all that is kept of games that have ended, and returns how many those were.
func ForgetEnded() (n int, err error) {
	dir, err := rundir.Open()
	if err != nil {
		return 0, rpc.AsError(err, rpc.KindIO)
	}
	games, err := Games(dir)
	for _, g := range games {
		if !g.Alive {
			g = g.settled()
		}
		if g.End != nil {
			dir.Forget(g.Record)
			n++
		}
	}
	return n, err
}
