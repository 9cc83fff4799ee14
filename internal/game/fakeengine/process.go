package fakeengine

import (
	"bytes"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/game/feedback"
	"github.com/ebipilot/ebipilot/internal/game/gameproc"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/rpc"
)

// Process is a gameproc.Process that shares nothing with the real one.
type Process struct {
	*gameproc.Process
	// Output has what the agent has written to standard error.
	Output Buffer
	// Aborted is closed when the agent ends the process.
	Aborted chan struct{}

	reports Buffer
}

// NewProcess returns the process of a launched game. Set its Owner to nil for a game
// started by hand.
func NewProcess(config handoff.Config) *Process {
	p := &Process{Aborted: make(chan struct{})}
	p.Process = &gameproc.Process{
		Config:    config,
		Owner:     &p.reports,
		LogErr:    errors.New("it is a fake"),
		Runtime:   &Runtime{},
		Mode:      &Mode{},
		Questions: &feedback.Questions{},
		Stderr:    &p.Output,
		Abort:     func() { close(p.Aborted) },
	}
	return p
}

// CloseFiles undoes OpenFiles, as the end of a real process would. Windows cannot remove the files until then.
func (p *Process) CloseFiles() {
	if p.Journal != nil {
		p.Journal.Close()
	}
	if p.Trace != nil {
		p.Trace.Close()
	}
}

// LastReport returns the last event that the owner was sent, which is zero if there was none.
func (p *Process) LastReport() handoff.Event {
	var last handoff.Event
	decoder := json.NewDecoder(bytes.NewBufferString(p.reports.String()))
	for {
		var event handoff.Event
		if err := decoder.Decode(&event); err != nil {
			return last
		}
		last = event
	}
}

// Buffer keeps what is written to it. Any goroutine may call its methods.
type Buffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *Buffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(data)
}

func (b *Buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

// Mode is one game's input mode. Any goroutine may call its methods.
type Mode struct{ mode atomic.Int32 }

// Get returns the mode.
func (m *Mode) Get() inputmode.Mode { return inputmode.Mode(m.mode.Load()) }

// Set changes the mode.
func (m *Mode) Set(mode inputmode.Mode) { m.mode.Store(int32(mode)) }

// Runtime is a determinism.Runtime that controls nothing but a date, which only Jump moves.
type Runtime struct {
	// Trace, if set, is given the name of each call that would move a seeded runtime.
	Trace func(call string)
	// Allocated is the count of allocations. If it is nil, they are not counted.
	Allocated *uint64

	jumped time.Duration
}

func (r *Runtime) trace(call string) {
	if r.Trace != nil {
		r.Trace(call)
	}
}

// Begin is traced as "Begin".
func (r *Runtime) Begin() { r.trace("Begin") }

// Enter is traced as "Enter".
func (r *Runtime) Enter() { r.trace("Enter") }

// Leave is traced as "Leave".
func (r *Runtime) Leave() { r.trace("Leave") }

// Tick is traced as "Tick".
func (r *Runtime) Tick(time.Duration) { r.trace("Tick") }

// SetPaced is traced as "Paced" or "Unpaced".
func (r *Runtime) SetPaced(paced bool) {
	if paced {
		r.trace("Paced")
	} else {
		r.trace("Unpaced")
	}
}

// EndReplay is traced as "EndReplay".
func (r *Runtime) EndReplay() { r.trace("EndReplay") }

// Current says that nothing is under control.
func (*Runtime) Current() handoff.Determinism { return handoff.Determinism{} }

// Freed says that no goroutine was given up on.
func (*Runtime) Freed() int { return 0 }

// Prints says that prints are not counted.
func (*Runtime) Prints() (uint32, bool) { return 0, false }

// Date is the start of 2025, plus the jumps so far.
func (r *Runtime) Date() (now time.Time, elapsed time.Duration, ok bool) {
	return time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC).Add(r.jumped), r.jumped, true
}

// Jump is traced as "Jump".
func (r *Runtime) Jump(d time.Duration) {
	r.jumped += d
	r.trace("Jump")
}

// Used says that uses are not kept.
func (*Runtime) Used() *rpc.Used { return nil }

// Drawn says that random numbers are not counted.
func (*Runtime) Drawn() (uint64, bool) { return 0, false }

// Allocations returns Allocated.
func (r *Runtime) Allocations() (uint64, bool) {
	if r.Allocated == nil {
		return 0, false
	}
	return *r.Allocated, true
}

// Takes counts none.
func (*Runtime) Takes() uint64 { return 0 }
