package launch

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/rpc"
)

// history is what lasts through a game's processes. It is kept in a file, a
// JSON line for each change, so that it also lasts through its owner.
type history struct {
	path        string
	options     Options
	checkpoints []checkpoint
}

// checkpoint has all that it takes to get to a moment from nothing, so it can be
// gone back to from any later rewind or reset.
type checkpoint struct {
	Name string
	Seed *int64
	Home home
	moment
}

// moment is a game between two ticks.
type moment struct {
	Past journal.Journal
	// State is nil for a game that could not say.
	State json.RawMessage `json:",omitempty"`
}

// line has one field set.
type line struct {
	Options    *Options    `json:",omitempty"`
	Checkpoint *checkpoint `json:",omitempty"`
}

func (h *history) take(l line) {
	if l.Options != nil {
		h.options = *l.Options
	}
	if c := l.Checkpoint; c != nil {
		h.checkpoints = append(slices.DeleteFunc(h.checkpoints, func(old checkpoint) bool { return old.Name == c.Name }), *c)
	}
}

func (h *history) add(l line) error {
	file, err := os.OpenFile(h.path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err == nil {
		if err = json.NewEncoder(file).Encode(l); err != nil {
			_ = file.Truncate(size) // Half a line would hide those after it.
		}
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	h.take(l)
	return nil
}

func readHistory(path string) (history, error) {
	h := history{path: path}
	file, err := os.Open(path)
	if err != nil {
		return h, rpc.Errorf(rpc.KindIO, "how the game was launched is no longer known: %v", err)
	}
	defer func() { _ = file.Close() }()
	for dec := json.NewDecoder(file); ; {
		var l line
		switch err := dec.Decode(&l); {
		case err == nil:
			h.take(l)
		case h.options.Dir != "" && (errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)):
			return h, nil
		default:
			return h, rpc.AsError(fmt.Errorf("%s is damaged: %w", path, err), rpc.KindIO)
		}
	}
}

// OptionsIn returns how a game is launched, given its record's History.
func OptionsIn(path string) (Options, error) {
	h, err := readHistory(path)
	return h.options, err
}
