package gameproc

import (
	"github.com/ebipilot/ebipilot/internal/game/determinism"
	"github.com/ebipilot/ebipilot/internal/game/provenance"
)

// followTakes hooks the game's random streams, if the owner is to ask who uses them or has some diverted.
func (p *Process) followTakes() {
	config := p.Config
	switch {
	case config.Lockstep != nil && len(config.Lockstep.Diverted) > 0:
		p.Takes = provenance.NewTakes(config.Lockstep.Diverted)
	case config.Inquiry != nil && config.Inquiry.TakesAt > 0:
		p.Takes = provenance.NewTakes(nil)
	default:
		return
	}
	determinism.HookTakes(p.Takes.Take)
}
