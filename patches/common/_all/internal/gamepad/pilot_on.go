// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package gamepad

import (
	"slices"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/gamepaddb"
)

// thePilotPads is kept apart from theGamepads, whose platform code takes every
// entry for one of its own. A virtual pad hides a real one with its ID.
var thePilotPads struct {
	states   []agent.Pad
	pads     map[ID]*Gamepad
	hideReal bool
	m        sync.Mutex
}

// SetPilotPads sets the virtual gamepads for a tick.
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
	for _, s := range states {
		if s.Real {
			continue
		}
		g := &Gamepad{name: s.Name, native: &pilotPad{s}}
		// The database maps a raw pad as it would a real one. A standard pad has its own mapping.
		if !s.Standard && !s.Copy {
			g.sdlID = s.SDLID
		}
		p.pads[ID(s.ID)] = g
	}
}

// AppendRealIDs appends the IDs of the real gamepads.
func AppendRealIDs(ids []int) []int {
	for _, id := range theGamepads.appendGamepadIDs(nil) {
		ids = append(ids, int(id))
	}
	return ids
}

// AppendRealPad appends a copy of a real gamepad, as the engine's functions show it.
func AppendRealPad(pads []agent.Pad, id int) []agent.Pad {
	if g := theGamepads.get(ID(id)); g != nil {
		pads = append(pads, g.pilotCopy(id))
	}
	return pads
}

func (g *Gamepad) pilotCopy(id int) agent.Pad {
	p := agent.Pad{ID: id, Name: g.Name(), SDLID: g.SDLID(), Standard: g.IsStandardLayoutAvailable(), Copy: true, Real: true}
	buttons := g.ButtonCount()
	p.RawButtons, p.RawAxes = min(buttons+4*g.HatCount(), len(p.Buttons)), min(g.AxisCount(), len(p.Axes))
	for b := range p.RawButtons {
		if b < buttons && g.Button(b) || b >= buttons && g.Hat((b-buttons)/4)&(1<<((b-buttons)%4)) != 0 {
			p.Buttons[b] = 1
		}
	}
	for a := range p.RawAxes {
		p.Axes[a] = g.Axis(a)
	}
	if !p.Standard {
		return p
	}
	for b := range p.StandardButtons {
		p.StandardButtons[b] = g.StandardButtonValue(gamepaddb.StandardButton(b))
	}
	for a := range p.StandardAxes {
		p.StandardAxes[a] = g.StandardAxisValue(gamepaddb.StandardAxis(a))
	}
	return p
}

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

func pilotGet(id ID) *Gamepad {
	p := &thePilotPads
	p.m.Lock()
	g, hideReal := p.pads[id], p.hideReal
	p.m.Unlock()
	if g != nil || hideReal {
		return g
	}
	return theGamepads.get(id)
}

func (g *Gamepad) pilotSDLID() string {
	if p, ok := g.native.(*pilotPad); ok {
		return p.SDLID
	}
	return g.sdlID
}

// pilotPad is a nativeGamepad that never changes.
type pilotPad struct {
	agent.Pad
}

func (*pilotPad) update(*gamepads) error {
	return nil
}

func (p *pilotPad) hasOwnStandardLayoutMapping() bool {
	return p.Standard
}

// pilotStandardBase is added to the number of a standard control, which sets it apart from a raw one.
const pilotStandardBase = 1 << 20

func (p *pilotPad) standardAxisInOwnMapping(axis gamepaddb.StandardAxis) mappingInput {
	if !p.Standard || axis < 0 || int(axis) >= len(p.StandardAxes) {
		return nil
	}
	return axisMappingInput{g: p, axis: pilotStandardBase + int(axis)}
}

func (p *pilotPad) standardButtonInOwnMapping(button gamepaddb.StandardButton) mappingInput {
	if !p.Standard || button < 0 || int(button) >= len(p.StandardButtons) {
		return nil
	}
	return buttonMappingInput{g: p, button: pilotStandardBase + int(button)}
}

func (p *pilotPad) axisCount() int {
	_, axes := p.Counts()
	return axes
}

func (p *pilotPad) buttonCount() int {
	buttons, _ := p.Counts()
	return buttons - 4*p.hatCount()
}

func (p *pilotPad) hatCount() int {
	if p.Standard || p.Copy {
		return 0
	}
	return 1
}

func (p *pilotPad) isAxisReady(axis int) bool {
	return axis >= 0 && axis < p.axisCount() || axis >= pilotStandardBase && axis < pilotStandardBase+len(p.StandardAxes)
}

func (p *pilotPad) axisValue(axis int) float64 {
	if !p.isAxisReady(axis) {
		return 0
	}
	return *p.Value(agent.PadControl{Axis: true, Index: axis % pilotStandardBase, Standard: axis >= pilotStandardBase})
}

func (p *pilotPad) buttonValue(button int) float64 {
	if standard := button - pilotStandardBase; standard >= 0 && standard < len(p.StandardButtons) {
		return *p.Value(agent.PadControl{Index: standard, Standard: true})
	}
	if button < 0 || button >= p.buttonCount() {
		return 0
	}
	return p.Buttons[button]
}

func (p *pilotPad) isButtonPressed(button int) bool {
	return p.buttonValue(button) > gamepaddb.ButtonPressedThreshold
}

func (p *pilotPad) hatState(hat int) (state int) {
	if hat != 0 || p.hatCount() == 0 {
		return hatCentered
	}
	for direction, value := range p.Buttons[p.buttonCount():] {
		if value > 0 {
			state |= 1 << direction
		}
	}
	return state
}

func (p *pilotPad) vibrate(duration time.Duration, strongMagnitude float64, weakMagnitude float64) {
	agent.Vibrate(p.ID, duration, strongMagnitude, weakMagnitude)
}
