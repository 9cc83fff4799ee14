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
)

const (
	recordVersion = 1
	recordSuffix  = ".game"
)

// Owner says what started a game.
type Owner string

// The owners of games. Only the first two kinds are ever picked unasked.
const (
	OwnerNone   Owner = "none"   // Started by hand.
	OwnerLaunch Owner = "launch" // Lives until "exit".
	OwnerTest   Owner = "test"   // Lives as long as a test or a script.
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

// Homes returns the folder in which a launched game may have home folders of its own.
func (r Record) Homes() string { return r.History + homesSuffix }

// Names reports whether a file is one of the game's.
func (r Record) Names(path string) bool {
	return slices.Contains([]string{r.Socket, r.OwnerSocket, r.Control, r.Log, r.Journal, r.History, r.Homes()}, path)
}

// End is how a game's process ended.
type End struct {
	Status string    `json:"status"`         // Such as "exit status 2" or "signal: killed".
	Tick   int64     `json:"tick,omitempty"` // The last that was started.
	Failed bool      `json:"failed"`
	Cause  string    `json:"cause,omitempty"` // The game's own account, if it gave one.
	Time   time.Time `json:"time"`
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

// Load returns the record of the game with this pid, if there is one.
func (d Dir) Load(pid int) (Record, bool) {
	var r Record
	data, err := os.ReadFile(d.recordPath(pid))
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
		if pid, err := strconv.Atoi(digits); isRecord && err == nil {
			if r, ok := d.Load(pid); ok {
				records = append(records, r)
			}
		}
	}
	return records, nil
}

// Forget removes r with its files and sockets, but for those that are in use.
func (d Dir) Forget(r Record) {
	for _, socket := range []string{r.Socket, r.OwnerSocket, r.Control} {
		if info, err := os.Lstat(socket); err == nil && info.Mode()&os.ModeSocket != 0 && !Listening(socket) {
			_ = os.Remove(socket)
		}
	}
	files := []string{r.Log, r.Journal}
	if r.History != "" && !Listening(r.Control) {
		files = append(files, r.History)
		_ = os.RemoveAll(r.Homes())
	}
	for _, file := range files {
		if file != "" {
			_ = os.Remove(file)
		}
	}
	_ = os.Remove(d.recordPath(r.PID))
}
