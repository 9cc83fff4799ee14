// Package journal is the file in which a launched game notes, by tick, all that
// reaches it from outside. Playing it to the same build gives the same game.
//
// The game writes each entry straight to the file before it takes effect, so the
// file outlasts a crash or a kill. It is private to one release of ebipilot and
// lives in the runtime folder; what users keep is a script made from it.
//
// The file is a header of fixed size, and then one JSON Entry a line.
package journal

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// The header is magic, the game's tick, and the tick to replay up to.
const (
	magic      = "ebipilot journal 1\n\x00\x00\x00\x00\x00"
	tickAt     = len(magic)
	untilAt    = tickAt + 8
	headerSize = untilAt + 8
)

const (
	// maxSize is the size at which a game stops adding to its file.
	maxSize = 256 << 20
	// cut is set in the header's tick once an entry has been lost.
	cut = 1 << 62
)

// Entry is one event. It has Tick, perhaps Unrecorded, and one other field.
type Entry struct {
	// Tick is how many ticks had run.
	Tick int64 `json:"t"`
	// Unrecorded leaves it out of the recording, though not out of a rewind.
	Unrecorded bool `json:"unrecorded,omitempty"`

	Platform *Platform       `json:"platform,omitempty"`
	Op       *virtual.Op     `json:"op,omitempty"`
	Real     *Real           `json:"real,omitempty"`
	View     *virtual.View   `json:"view,omitempty"` // A real window's.
	Mode     *inputmode.Mode `json:"mode,omitempty"`
	Call     *Call           `json:"call,omitempty"`
	// FineCursor says that the game has read the cursor to a fraction of a pixel.
	FineCursor bool `json:"fine_cursor,omitempty"`
	// Clear starts the recording afresh.
	Clear bool `json:"clear,omitempty"`
}

// Platform is what a game was built with and runs on.
type Platform struct {
	OS     string `json:"os"`
	Arch   string `json:"arch"`
	Engine string `json:"engine"`
	Go     string `json:"go"`

	Seeded handoff.Determinism `json:"seeded"`
}

// Call is a verb that acts on the game other than through its devices.
type Call struct {
	Verb   string          `json:"verb"`
	Params json.RawMessage `json:"params"`
}

// CallOf returns the call that has these parameters.
func CallOf(params catalog.Params) (Call, error) {
	verb := catalog.Of(params)
	members, err := verb.Encode(params)
	if err != nil {
		return Call{}, err
	}
	encoded, err := json.Marshal(members)
	return Call{verb.Name, encoded}, err
}

// Decode returns the call's parameters.
func (c Call) Decode() (catalog.Params, error) {
	verb := catalog.Find(c.Verb)
	members, err := catalog.Members(c.Params)
	if err != nil || verb == nil {
		return nil, fmt.Errorf("the journal's call of %q is damaged", c.Verb)
	}
	return verb.Decode(members)
}

// Journal is what a file holds.
type Journal struct {
	// Tick is as far as the game has got, or as it is being taken by a replay.
	Tick    int64
	Entries []Entry
}

// Read returns the entries among the first size bytes of a file, or with 0 all
// of them. A last line that a kill has cut short is left out.
func Read(path string, size int64) (Journal, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Journal{}, err
	}
	if len(data) < headerSize || !bytes.HasPrefix(data, []byte(magic)) {
		return Journal{}, fmt.Errorf("%s is not a journal of this release of ebipilot", path)
	}
	if tick := binary.NativeEndian.Uint64(data[tickAt:]); tick&cut != 0 {
		return Journal{}, fmt.Errorf("the game's input has not been kept since tick %d: the disk was full, or it passed the limit of %d MiB", tick&^cut, maxSize>>20)
	}
	if size > 0 && size < int64(len(data)) {
		data = data[:size]
	}
	j := Journal{Tick: int64(max(binary.NativeEndian.Uint64(data[tickAt:]), binary.NativeEndian.Uint64(data[untilAt:])))}
	for rest := data[headerSize:]; ; {
		line, after, whole := bytes.Cut(rest, []byte("\n"))
		if !whole {
			return j, nil
		}
		var e Entry
		if err := json.Unmarshal(line, &e); err != nil {
			return Journal{}, fmt.Errorf("the journal %s is damaged: %w", path, err)
		}
		if j.Entries, rest = append(j.Entries, e), after; e.Real != nil {
			j.Tick = max(j.Tick, e.Tick+1) // It was written as that tick started.
		}
	}
}

// LastTick returns the last tick that a game has started, or 0 if its file does not say.
func LastTick(path string) int64 {
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer func() { _ = file.Close() }()
	var tick [8]byte
	_, _ = file.ReadAt(tick[:], int64(tickAt))
	return int64(binary.NativeEndian.Uint64(tick[:]) &^ cut)
}

// Before returns the journal as it was the moment that a tick had run.
func (j Journal) Before(tick int64) Journal {
	n := 0
	for n < len(j.Entries) && j.Entries[n].Tick < tick {
		n++
	}
	return Journal{tick, j.Entries[:n:n]}
}

// Encode returns a file for a new game, which is to play j before it goes on.
func (j Journal) Encode() ([]byte, error) {
	b := bytes.NewBuffer(binary.NativeEndian.AppendUint64(binary.NativeEndian.AppendUint64([]byte(magic), 0), uint64(j.Tick)))
	enc := json.NewEncoder(b)
	for _, e := range j.Entries {
		if err := enc.Encode(e); err != nil {
			return nil, err
		}
	}
	return b.Bytes(), nil
}
