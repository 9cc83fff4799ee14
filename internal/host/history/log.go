package history

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/rpc"
)

// logVersion is the version of a log's format. Release 0.3.0 wrote logs with none.
const logVersion = 1

// Log is what lasts through a game's processes. It is kept in a file, a JSON line for
// each change, so that it also lasts through the game's owner.
type Log struct {
	path string
	// Spec is how the game's latest process was started.
	Spec process.Spec
	// Checkpoints are in the order that they were made in.
	Checkpoints []Checkpoint
}

// Checkpoint has all that it takes to get to a moment from nothing, so it can be
// gone back to after any later rewind or reset.
type Checkpoint struct {
	Name string
	Seed *int64
	Home process.Home
	// Layer shows the game's other files as they were when its run began.
	Layer string
	Moment
}

// logEntry is one line of the file. It has either a Spec or a Checkpoint.
type logEntry struct {
	Version    int
	Spec       *process.Spec `json:",omitempty"`
	Checkpoint *Checkpoint   `json:",omitempty"`
}

// NewLog starts the log of a game.
func NewLog(path string, spec process.Spec) (*Log, error) {
	log := &Log{path: path}
	return log, log.SetSpec(spec)
}

// ReadLog reads the file that a game's record names as its History. Every error is an *rpc.Error.
func ReadLog(path string) (*Log, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, rpc.Errorf(rpc.KindIO, "how the game was launched is no longer known: %v", err)
	}
	defer func() { _ = file.Close() }()
	log := &Log{path: path}
	decoder := json.NewDecoder(file)
	for count := 0; ; count++ {
		var entry logEntry
		err := decoder.Decode(&entry)
		// An owner that is killed while it writes leaves half a line.
		atEnd := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if atEnd && count > 0 {
			return log, nil
		}
		if err != nil {
			return nil, rpc.AsError(fmt.Errorf("%s is damaged: %w", path, err), rpc.KindIO)
		}
		if entry.Version != logVersion {
			return nil, rpc.Errorf(rpc.KindMismatch,
				"the game was launched by another release of ebipilot; use that one, or launch the game again")
		}
		log.apply(entry)
	}
}

// SetSpec notes how the game's new process has been started.
func (l *Log) SetSpec(spec process.Spec) error { return l.add(logEntry{Spec: &spec}) }

// AddCheckpoint names a moment of the present process, in place of any with that name.
func (l *Log) AddCheckpoint(name string, moment Moment) error {
	return l.add(logEntry{Checkpoint: &Checkpoint{
		Name:   name,
		Seed:   l.Spec.Seed,
		Home:   l.Spec.Home,
		Layer:  l.Spec.Files.Start,
		Moment: moment,
	}})
}

// Layers returns the layer of each checkpoint.
func (l *Log) Layers() []string {
	var layers []string
	for _, checkpoint := range l.Checkpoints {
		layers = append(layers, checkpoint.Layer)
	}
	return layers
}

func (l *Log) add(entry logEntry) error {
	entry.Version = logVersion
	if err := appendEntry(l.path, entry); err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	l.apply(entry)
	return nil
}

func (l *Log) apply(entry logEntry) {
	if entry.Spec != nil {
		l.Spec = *entry.Spec
	}
	if added := entry.Checkpoint; added != nil {
		l.Checkpoints = slices.DeleteFunc(l.Checkpoints, func(old Checkpoint) bool { return old.Name == added.Name })
		l.Checkpoints = append(l.Checkpoints, *added)
	}
}

func appendEntry(path string, entry logEntry) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return errors.Join(err, file.Close())
	}
	if err := json.NewEncoder(file).Encode(entry); err != nil {
		// Half a line would hide those after it.
		_ = file.Truncate(size)
		return errors.Join(err, file.Close())
	}
	return file.Close()
}
