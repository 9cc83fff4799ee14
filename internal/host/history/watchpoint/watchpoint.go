// Package watchpoint catches another process's writes to a value, with the CPU's debug registers.
//
// It uses ptrace, which most systems allow on one's own child where they refuse perf_event_open.
// Stopping the writer also lets the value be read after each write, and the watchpoints be moved when
// a pointer on the way to the value changes.
package watchpoint

import (
	"io"
	"slices"
	"sync"

	"github.com/ebipilot/ebipilot/internal/protocol/inquiry"
	"github.com/ebipilot/ebipilot/internal/protocol/watched"
)

const (
	// slots is how many words the CPU can watch.
	slots = 4
	// MaxHits is how many writes are caught. The rest run at full speed.
	MaxHits = 1000
	// maxCallers is how deep a stack is read.
	maxCallers = 48
)

// Hit is one instruction that wrote to watched words.
type Hit struct {
	// Words has their indexes in the route.
	Words []int
	// After is the route just after the write.
	After watched.Reading
	Trap  inquiry.Trap
}

// Watch is a route that is being watched. It ends with its process. Any goroutine may use it.
type Watch struct {
	route  watched.Route
	memory io.ReaderAt
	// watched has the index in the route of each slot's word.
	watched []int
	// Before is the route as the watch began.
	Before watched.Reading

	mu   sync.Mutex
	hits []Hit
}

func newWatch(route watched.Route, preferred []int, memory io.ReaderAt) *Watch {
	return &Watch{route: route, memory: memory, watched: pickWords(route, preferred), Before: route.Read(memory)}
}

// pickWords fills the slots with the value's words, then the preferred ones, and then the nearest to the value.
func pickWords(route watched.Route, preferred []int) []int {
	var values, others []int
	for i, word := range slices.Backward(route.Words) {
		if word.Role == watched.Value {
			values = append(values, i)
		} else if !slices.Contains(preferred, i) {
			others = append(others, i)
		}
	}
	picked := slices.Concat(values, preferred, others)
	return picked[:min(len(picked), slots)]
}

// Hits returns the writes so far, in order.
func (w *Watch) Hits() []Hit {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.hits)
}

// Read reads any route in the process, which should be idle.
func (w *Watch) Read(route watched.Route) watched.Reading { return route.Read(w.memory) }

// Missed returns nil, unless the value has been moved by a word that had no slot. It then returns
// the words on the way that have changed, for another watch to prefer.
func (w *Watch) Missed() []int {
	now := w.Read(w.route)
	var changed []int
	for i := range min(len(now.Contents), len(w.Before.Contents)) {
		if w.route.Words[i].Role != watched.Value && now.Contents[i] != w.Before.Contents[i] {
			changed = append(changed, i)
		}
	}
	if len(changed) == 0 || slices.Contains(w.watched, changed[0]) {
		return nil
	}
	return changed
}

// target is what one slot watches. The zero target is nothing.
type target struct {
	address uint64
	size    int
}

func (w *Watch) targetsAt(reading watched.Reading) (targets [slots]target) {
	for slot, index := range w.watched {
		if index >= len(reading.Addresses) {
			continue
		}
		t := target{address: reading.Addresses[index], size: w.route.Words[index].Size}
		// A half-written pointer may lead anywhere, and the CPU watches only aligned words.
		if t.address%uint64(t.size) == 0 {
			targets[slot] = t
		}
	}
	return targets
}

// registers are those of a stopped thread that lead to its stack.
type registers struct{ pc, stack, frame uint64 }

// record notes a write to the slots in a bit mask, and returns what is to be watched from now on.
func (w *Watch) record(mask uint64, at registers) [slots]target {
	hit := Hit{After: w.Read(w.route), Trap: w.trapAt(at)}
	for slot, index := range w.watched {
		if mask&(1<<slot) != 0 {
			hit.Words = append(hit.Words, index)
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.hits) < MaxHits {
		w.hits = append(w.hits, hit)
	}
	if len(w.hits) == MaxHits {
		return [slots]target{}
	}
	return w.targetsAt(hit.After)
}

// trapAt follows the frame pointers. Each frame starts with its caller's, and then the return address.
func (w *Watch) trapAt(at registers) inquiry.Trap {
	const wordSize = 8
	trap := inquiry.Trap{PC: at.pc}
	trap.Top, _ = watched.ReadWord(w.memory, at.stack, wordSize)
	for frame := at.frame; frame != 0 && len(trap.Callers) < maxCallers; {
		caller, ok := watched.ReadWord(w.memory, frame+wordSize, wordSize)
		if !ok {
			break
		}
		trap.Callers = append(trap.Callers, caller)
		frame, _ = watched.ReadWord(w.memory, frame, wordSize)
	}
	return trap
}
