package rundir

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/transport"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	recordVersion = 1
	recordSuffix  = ".game"
)

// Owner says what started a game.
type Owner string

// The owners of games. A command picks a test's game only if it is named.
const (
	// OwnerNone is for a game that was started by hand.
	OwnerNone Owner = "none"
	// OwnerLaunch is for a game that lives until "exit".
	OwnerLaunch Owner = "launch"
	// OwnerTest is for a game that lives as long as a test or a script.
	OwnerTest Owner = "test"
)

// Record describes a game to the clients that look for it. Its owner writes
// it; a game started by hand writes its own.
type Record struct {
	Version int       `json:"version"`
	PID     int       `json:"pid"`
	Name    string    `json:"name,omitempty"`
	Target  string    `json:"target"`
	Socket  string    `json:"socket"`
	Log     string    `json:"log,omitempty"`
	Owner   Owner     `json:"owner"`
	Started time.Time `json:"started"`

	// Program is the executable, which a relaunch needs.
	Program string `json:"program,omitempty"`
	// Project is the folder in which a launched game's config file is looked for.
	Project string `json:"project,omitempty"`

	// Journal has the process's input. History has how the game was launched and
	// its checkpoints; it and the Control socket last through a relaunch.
	Journal string `json:"journal,omitempty"`
	History string `json:"history,omitempty"`
	Control string `json:"control,omitempty"`

	// OwnerSocket accepts connections for as long as the owner may still
	// change this record.
	OwnerSocket string `json:"owner_socket,omitempty"`
	// End is set once a launched game has ended without being asked to.
	End *End `json:"end,omitempty"`
}

// Homes returns the folder in which a launched game may have home folders and layers of files.
func (r Record) Homes() string { return r.History + homesSuffix }

// View returns the folder that has what a launched game's process has changed in a sandbox.
func (r Record) View() string { return claimFile(r.OwnerSocket, viewSuffix) }

// Names reports whether a file is one of the game's.
func (r Record) Names(path string) bool {
	files := []string{r.Socket, r.OwnerSocket, r.Control, r.Log, r.Journal, r.History, r.Homes(), r.View()}
	return slices.Contains(files, path)
}

// End is how a game's process ended.
type End struct {
	// Status is the operating system's account, such as "exit status 2" or "signal: killed".
	Status string `json:"status"`
	Failed bool   `json:"failed"`
	// Tick is the last tick that was started.
	Tick int64     `json:"tick,omitempty"`
	Time time.Time `json:"time"`
	// Message is the game's own account, for people, if it gave one.
	Message string `json:"cause,omitempty"`
	// RunGame says what RunGame returned, if it did.
	RunGame *rpc.Cause `json:"run_game,omitempty"`
	// Superseded is set once a later game has been launched, after which this
	// one is reported only to a client that asks for it.
	Superseded bool `json:"superseded,omitempty"`
}

func (d Dir) recordPath(pid int) string {
	return filepath.Join(string(d), strconv.Itoa(pid)+recordSuffix)
}

// Save writes r.
func (d Dir) Save(r Record) error {
	r.Version = recordVersion
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return disk.WriteAtomic(d.recordPath(r.PID), data, 0o600)
}

// Has reports whether there is a record for this pid, without reading it.
func (d Dir) Has(pid int) bool {
	_, err := os.Lstat(d.recordPath(pid))
	return err == nil
}

// Load returns the record of the game with this pid, if there is one.
func (d Dir) Load(pid int) (Record, bool) {
	var r Record
	data, err := disk.ReadFile(d.recordPath(pid))
	if err != nil || json.Unmarshal(data, &r) != nil || r.PID != pid {
		return Record{}, false
	}
	return r, true
}

// Records returns every record in the folder.
func (d Dir) Records() ([]Record, error) {
	entries, err := os.ReadDir(string(d))
	if err != nil {
		return nil, err
	}
	var records []Record
	for _, e := range entries {
		digits, isRecord := strings.CutSuffix(e.Name(), recordSuffix)
		pid, err := strconv.Atoi(digits)
		if !isRecord || err != nil {
			continue
		}
		if r, ok := d.Load(pid); ok {
			records = append(records, r)
		}
	}
	return records, nil
}

// Forget removes r with its files and sockets, except those that are in use.
func (d Dir) Forget(r Record) {
	for _, socket := range []string{r.Socket, r.OwnerSocket, r.Control} {
		if transport.IsSocket(socket) && !Listening(socket) {
			_ = disk.Remove(socket)
		}
	}
	files := []string{r.Log, r.Journal}
	if r.OwnerSocket != "" {
		files = append(files, claimFile(r.OwnerSocket, nameSuffix))
		_ = disk.RemoveAll(r.View())
	}
	if r.History != "" && !Listening(r.Control) {
		files = append(files, r.History)
		r.EndRelaunch()
		_ = disk.RemoveAll(r.Homes())
	}
	for _, file := range files {
		if file != "" {
			_ = disk.Remove(file)
		}
	}
	_ = disk.Remove(d.recordPath(r.PID))
}
