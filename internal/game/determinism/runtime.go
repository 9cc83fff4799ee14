package determinism

import (
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/rpc"
)

// Runtime has this package's functions as methods. The agent's parts call them through
// it, so that a test can watch the order of the calls: a seed gives the same run only as
// long as that order stays the same.
type Runtime interface {
	Current() handoff.Determinism
	Begin()
	Enter()
	Leave()
	Tick(period time.Duration)
	SetPaced(paced bool)
	EndReplay()
	Freed() int
	Prints() (n uint32, ok bool)
	Date() (now time.Time, elapsed time.Duration, ok bool)
	Jump(d time.Duration)
	Used() *rpc.Used
	Drawn() (n uint64, ok bool)
	Allocations() (n uint64, ok bool)
	Takes() uint64
}

// RealRuntime returns the Runtime of this process.
func RealRuntime() Runtime { return realRuntime{} }

type realRuntime struct{}

func (realRuntime) Current() handoff.Determinism { return Current() }
func (realRuntime) Begin()                       { Begin() }
func (realRuntime) Enter()                       { Enter() }
func (realRuntime) Leave()                       { Leave() }
func (realRuntime) Tick(period time.Duration)    { Tick(period) }
func (realRuntime) SetPaced(paced bool)          { SetPaced(paced) }
func (realRuntime) EndReplay()                   { EndReplay() }
func (realRuntime) Freed() int                   { return Freed() }
func (realRuntime) Prints() (uint32, bool)       { return Prints() }
func (realRuntime) Jump(d time.Duration)         { Jump(d) }
func (realRuntime) Used() *rpc.Used              { return Used() }
func (realRuntime) Drawn() (uint64, bool)        { return Drawn() }
func (realRuntime) Allocations() (uint64, bool)  { return Allocations() }

func (realRuntime) Takes() uint64 { return Takes() }

func (realRuntime) Date() (time.Time, time.Duration, bool) { return Date() }
