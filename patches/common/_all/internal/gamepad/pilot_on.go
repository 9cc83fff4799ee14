// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package gamepad

import (
	"slices"
	"sync"

	"github.com/ebipilot/ebipilot/rpc/agent"
)

// pilotPads has the virtual gamepads. They are kept apart from theGamepads, whose platform
// code takes every entry for one of its own. A virtual pad hides a real one with its ID.
type pilotPads struct {
	m sync.Mutex

	// states is what pads was made from.
	states []agent.Pad
	pads   map[ID]*Gamepad

	// hideReal is set while the game is to see none of the real gamepads.
	hideReal bool
}

var thePilotPads pilotPads

// SetPilotPads sets the virtual gamepads for a tick. It is concurrent-safe.
func SetPilotPads(states []agent.Pad, hideReal bool) {
	p := &thePilotPads
	p.m.Lock()
	defer p.m.Unlock()

	p.hideReal = hideReal
	if slices.Equal(states, p.states) {
		return
	}
	p.states = slices.Clone(states)
	p.pads = map[ID]*Gamepad{}
	for _, state := range states {
		if !state.Real {
			p.pads[ID(state.ID)] = newPilotGamepad(state)
		}
	}
}

func newPilotGamepad(state agent.Pad) *Gamepad {
	g := &Gamepad{
		name:   state.Name,
		native: &pilotPad{Pad: state},
	}
	// With an SDL ID, the database maps a raw pad as it would a real one. A standard pad and a
	// copy bring their own mapping.
	if !state.Standard && !state.Copy {
		g.sdlID = state.SDLID
	}
	return g
}

// pilotAppendIDs is AppendGamepadIDs with the virtual gamepads.
func pilotAppendIDs(ids []ID) []ID {
	first := len(ids)
	ids = theGamepads.appendGamepadIDs(ids)

	p := &thePilotPads
	p.m.Lock()
	defer p.m.Unlock()
	if p.hideReal {
		ids = ids[:first]
	}
	for id := range p.pads {
		if !slices.Contains(ids[first:], id) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids[first:])
	return ids
}

// pilotGet is Get with the virtual gamepads.
func pilotGet(id ID) *Gamepad {
	p := &thePilotPads
	p.m.Lock()
	virtual := p.pads[id]
	hideReal := p.hideReal
	p.m.Unlock()
	if virtual != nil || hideReal {
		return virtual
	}
	return theGamepads.get(id)
}

// pilotSDLID is SDLID also for a virtual gamepad whose ID is kept from the database.
func (g *Gamepad) pilotSDLID() string {
	if p, ok := g.native.(*pilotPad); ok {
		return p.SDLID
	}
	return g.sdlID
}
