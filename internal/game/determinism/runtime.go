package determinism

import (
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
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
