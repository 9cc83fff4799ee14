// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package gamepad

import (
	"time"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/gamepaddb"
)

// pilotStandardBase is added to the number of a standard control, which sets it apart from a raw one.
const pilotStandardBase = 1 << 20

// pilotPad is a virtual gamepad's nativeGamepad. It never changes, as SetPilotPads makes a new
// one for each new state, so any goroutine may read it.
type pilotPad struct {
	agent.Pad
}

func (*pilotPad) update(*gamepads) error {
	return nil
}

func (p *pilotPad) hasOwnStandardLayoutMapping() bool {
	return p.Standard
}

func (p *pilotPad) standardAxisInOwnMapping(axis gamepaddb.StandardAxis) mappingInput {
	if !p.Standard || !pilotInRange(int(axis), len(p.StandardAxes)) {
		return nil
	}
	return axisMappingInput{g: p, axis: pilotStandardBase + int(axis)}
}

func (p *pilotPad) standardButtonInOwnMapping(button gamepaddb.StandardButton) mappingInput {
	if !p.Standard || !pilotInRange(int(button), len(p.StandardButtons)) {
		return nil
	}
	return buttonMappingInput{g: p, button: pilotStandardBase + int(button)}
}

func (p *pilotPad) axisCount() int {
	_, axes := p.Counts()
	return axes
}

// buttonCount leaves out the hat, which the agent counts among the buttons.
func (p *pilotPad) buttonCount() int {
	buttons, _ := p.Counts()
	return buttons - pilotHatButtons*p.hatCount()
}

func (p *pilotPad) hatCount() int {
	if p.Standard || p.Copy {
		return 0
	}
	return 1
}

func (p *pilotPad) isAxisReady(axis int) bool {
	return pilotInRange(axis, p.axisCount()) || pilotInRange(axis-pilotStandardBase, len(p.StandardAxes))
}

func (p *pilotPad) axisValue(axis int) float64 {
	if !p.isAxisReady(axis) {
		return 0
	}
	control := agent.PadControl{
		Axis:     true,
		Index:    axis % pilotStandardBase,
		Standard: axis >= pilotStandardBase,
	}
	return *p.Value(control)
}

func (p *pilotPad) buttonValue(button int) float64 {
	standard := button - pilotStandardBase
	if pilotInRange(standard, len(p.StandardButtons)) {
		return *p.Value(agent.PadControl{Index: standard, Standard: true})
	}
	if pilotInRange(button, p.buttonCount()) {
		return p.Buttons[button]
	}
	return 0
}

func (p *pilotPad) isButtonPressed(button int) bool {
	return p.buttonValue(button) > gamepaddb.ButtonPressedThreshold
}

func (p *pilotPad) hatState(hat int) int {
	if !pilotInRange(hat, p.hatCount()) {
		return hatCentered
	}
	state := 0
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

func pilotInRange(index, count int) bool {
	return index >= 0 && index < count
}
