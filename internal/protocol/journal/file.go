package journal

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
)

// The header is magic, then the last tick that the game has started, and then the tick to
// replay up to. Each tick takes 8 bytes, in the machine's own order. magic is padded so that
// the game's tick is aligned for an atomic store.
const (
	magic            = "ebipilot journal 1\n\x00\x00\x00\x00\x00"
	tickOffset       = len(magic)
	replayTickOffset = tickOffset + 8
	headerSize       = replayTickOffset + 8
)

const (
	// maxSize is the size at which a game stops adding to its file.
	maxSize = 256 << 20
	// incompleteFlag is set in the header's tick once an entry has been lost. The rest of
	// that number is then the tick of the lost entry.
	incompleteFlag = 1 << 62
)

// Journal is what a file holds.
type Journal struct {
	// Tick is how far the game has got or, if that is further, how far a replay is taking it.
	Tick    int64
	Entries []Entry
}

// Read returns the entries among the first size bytes of a file, or all of them if size is 0.
// A last line that was cut short, as by a kill, is left out.
func Read(path string, size int64) (Journal, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Journal{}, err
	}
	if size > 0 && size < int64(len(data)) {
		data = data[:size]
	}
	return Decode(path, data)
}

// Decode is Read for the contents of a file.
func Decode(path string, data []byte) (Journal, error) {
	if len(data) < headerSize || !bytes.HasPrefix(data, []byte(magic)) {
		return Journal{}, fmt.Errorf("%s is not a journal of this release of ebipilot", path)
	}
	tick := binary.NativeEndian.Uint64(data[tickOffset:])
	replayTick := binary.NativeEndian.Uint64(data[replayTickOffset:])
	if tick&incompleteFlag != 0 {
		cause := fmt.Errorf("the disk was full, or it passed the limit of %d MiB", maxSize>>20)
		return Journal{}, incompleteError(int64(tick&^incompleteFlag), cause)
	}

	entries, err := decodeEntries(data[headerSize:])
	if err != nil {
		return Journal{}, fmt.Errorf("the journal %s is damaged: %w", path, err)
	}
	j := Journal{Tick: int64(max(tick, replayTick)), Entries: entries}
	for _, entry := range entries {
		// Real input is written as the next tick starts, so the game got to that tick.
		if entry.Real != nil {
			j.Tick = max(j.Tick, entry.Tick+1)
		}
	}
	return j, nil
}

// decodeEntries decodes each line of text that has its newline.
func decodeEntries(text []byte) ([]Entry, error) {
	var entries []Entry
	for {
		line, rest, whole := bytes.Cut(text, []byte("\n"))
		if !whole {
			return entries, nil
		}
		var entry Entry
		if err := json.Unmarshal(line, &entry); err != nil {
			return nil, err
		}
		entries = append(entries, entry)
		text = rest
	}
}

// incompleteError says that a journal lacks its entries from tick on.
func incompleteError(tick int64, cause error) error {
	return fmt.Errorf("the game's input has not been kept since tick %d: %w", tick, cause)
}

// LastTick returns the last tick that a game has started, or 0 if its file does not say.
func LastTick(path string) int64 {
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer func() { _ = file.Close() }()
	var tick [8]byte
	_, _ = file.ReadAt(tick[:], int64(tickOffset)) // A failed read leaves the tick at 0.
	return int64(binary.NativeEndian.Uint64(tick[:]) &^ incompleteFlag)
}

// Before returns the journal as it was at the moment that tick had run. Appending to the
// result does not change j.
func (j Journal) Before(tick int64) Journal {
	n := 0
	for n < len(j.Entries) && j.Entries[n].Tick < tick {
		n++
	}
	entries := j.Entries[:n:n]
	// The tick's own Draw is part of it.
	for ; n < len(j.Entries) && j.Entries[n].Tick == tick; n++ {
		if j.Entries[n].Draw {
			entries = append(entries, j.Entries[n])
		}
	}
	return Journal{Tick: tick, Entries: entries}
}

// Encode returns the file for a new game, which is to replay j before it goes on.
func (j Journal) Encode() ([]byte, error) {
	header := make([]byte, headerSize)
	copy(header, magic)
	binary.NativeEndian.PutUint64(header[replayTickOffset:], uint64(j.Tick))

	file := bytes.NewBuffer(header)
	encoder := json.NewEncoder(file)
	for _, entry := range j.Entries {
		if err := encoder.Encode(entry); err != nil {
			return nil, err
		}
	}
	return file.Bytes(), nil
}
