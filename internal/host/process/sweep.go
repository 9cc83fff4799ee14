package process

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/transport"
)

// pidReuseAge is how old a file must be for a live pid in its name to be taken for another process's.
const pidReuseAge = time.Minute

// sweep removes the files that killed processes have left, and that no record names.
func sweep(dir rundir.Dir) {
	entries, _ := os.ReadDir(string(dir)) // Games has just read the folder.
	// suspects maps each file that may be left over to the socket that its process would listen on.
	suspects := map[string]string{}
	for _, entry := range entries {
		path := filepath.Join(string(dir), entry.Name())
		if socket, ok := mayBeLeftOver(dir, path, entry); ok {
			suspects[path] = socket
		}
	}
	// An owner writes a record before it stops listening, so this is the order to look in.
	maps.DeleteFunc(suspects, func(_, socket string) bool { return rundir.Listening(socket) })
	if len(suspects) == 0 {
		return
	}
	records, err := dir.Records()
	if err != nil {
		return
	}
	for path := range suspects {
		if !slices.ContainsFunc(records, func(r rundir.Record) bool { return r.Names(path) }) {
			_ = os.RemoveAll(path)
		}
	}
}

// mayBeLeftOver reports whether a file is ebipilot's and its process seems to be gone. It
// returns the socket that the process would listen on.
func mayBeLeftOver(dir rundir.Dir, path string, entry fs.DirEntry) (socket string, ok bool) {
	pid, socket, isOurs := rundir.ClaimOf(path)
	if !isOurs {
		pid, isOurs = dir.PIDOf(path)
		isOurs = isOurs && transport.IsSocket(path)
		socket = path
	}
	if !isOurs {
		return "", false
	}
	info, err := entry.Info()
	if err != nil {
		return "", false
	}
	return socket, !osproc.Alive(pid) || time.Since(info.ModTime()) > pidReuseAge
}
