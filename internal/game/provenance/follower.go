// Package provenance is a replay's side of the verb why. It notes when a value changes, and turns
// addresses in the code into the game's lines.
package provenance

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/inquiry"
	"github.com/ebipilot/ebipilot/rpc"
)

// Follower finds the last tick that left a value other than it found it. The commands that come
// after a tick count as part of it. It belongs to the game loop.
type Follower struct {
	root   any
	path   state.Path
	limits state.Limits
	since  int64
	// input describes the input of the tick under way.
	input func() []string

	// current is the tick under way, and last the latest before it that changed the value.
	current, last span
	cut           bool
	lost          int
}

// span is what one tick has done to the value, which is nil while the path leads nowhere.
type span struct {
	tick     int64
	from, to json.RawMessage
	during   []string
	input    []string
}

func (s span) changed() bool { return !bytes.Equal(s.from, s.to) }

// NewFollower reads the value as it is after the tick since. It compares so many levels of it.
func NewFollower(root any, path state.Path, depth int, since int64, input func() []string) *Follower {
	limits := state.Limits{Depth: depth, Items: inquiry.MaxItems}
	f := &Follower{root: root, path: path, limits: limits, since: since, input: input}
	value := f.read()
	f.current = span{from: value, to: value}
	return f
}

func (f *Follower) read() json.RawMessage {
	value, cut, err := f.path.Snapshot(f.root, f.limits)
	f.cut = cut
	f.lost = state.LostSegment(err)
	return value
}

// Observe reads the value after a part of a tick, such as "Update".
func (f *Follower) Observe(tick int64, part string) {
	if tick != f.current.tick {
		f.last = f.lastChange()
		f.current = span{tick: tick, from: f.current.to, to: f.current.to}
	}
	value := f.read()
	if !bytes.Equal(value, f.current.to) && !slices.Contains(f.current.during, part) {
		f.current.during = append(f.current.during, part)
	}
	f.current.to = value
	// A change can come before its tick's input is read, so the input is taken after each later part too.
	if f.current.during != nil {
		f.current.input = f.input()
	}
}

func (f *Follower) lastChange() span {
	if f.current.changed() {
		return f.current
	}
	return f.last
}

// Changes returns what has been observed.
func (f *Follower) Changes() inquiry.ChangesResult {
	result := inquiry.ChangesResult{Value: f.current.to, Cut: f.cut, Since: f.since, Lost: f.lost}
	last := f.lastChange()
	if !last.changed() {
		return result
	}
	parts := differences(f.path, last.from, last.to)
	result.Last = &rpc.LastChange{
		Tick:   last.tick,
		Path:   parts[0].path,
		From:   parts[0].from,
		To:     parts[0].to,
		During: last.during,
		Input:  last.input,
	}
	for _, other := range parts[1:] {
		result.Last.Others = append(result.Last.Others, other.path)
	}
	return result
}
