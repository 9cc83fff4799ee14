// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package gamepad

import (
	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/gamepaddb"
)

// pilotHatButtons is how many buttons the engine shows for a hat: up, right, down and left.
const pilotHatButtons = 4

// AppendRealIDs appends the IDs of the real gamepads.
func AppendRealIDs(ids []int) []int {
	for _, id := range theGamepads.appendGamepadIDs(nil) {
		ids = append(ids, int(id))
	}
	return ids
}

// AppendRealPad appends a copy of a real gamepad, as the engine's functions show it.
func AppendRealPad(pads []agent.Pad, id int) []agent.Pad {
	g := theGamepads.get(ID(id))
	if g == nil {
		return pads
	}
	return append(pads, g.pilotCopy(id))
}

func (g *Gamepad) pilotCopy(id int) agent.Pad {
	pad := agent.Pad{
		ID:       id,
		Name:     g.Name(),
		SDLID:    g.SDLID(),
		Standard: g.IsStandardLayoutAvailable(),
		Copy:     true,
		Real:     true,
	}
	buttonCount := g.ButtonCount()
	pad.RawButtons = min(buttonCount+pilotHatButtons*g.HatCount(), len(pad.Buttons))
	pad.RawAxes = min(g.AxisCount(), len(pad.Axes))
	for button := range pad.RawButtons {
		if g.pilotIsPressed(button, buttonCount) {
			pad.Buttons[button] = 1
		}
	}
	for axis := range pad.RawAxes {
		pad.Axes[axis] = g.Axis(axis)
	}
	if !pad.Standard {
		return pad
	}
	for button := range pad.StandardButtons {
		pad.StandardButtons[button] = g.StandardButtonValue(gamepaddb.StandardButton(button))
	}
	for axis := range pad.StandardAxes {
		pad.StandardAxes[axis] = g.StandardAxisValue(gamepaddb.StandardAxis(axis))
	}
	return pad
}

// pilotIsPressed reads a raw button. The numbers from buttonCount on are the directions of the hats.
func (g *Gamepad) pilotIsPressed(button, buttonCount int) bool {
	if button < buttonCount {
		return g.Button(button)
	}
	hat := (button - buttonCount) / pilotHatButtons
	direction := (button - buttonCount) % pilotHatButtons
	return g.Hat(hat)&(1<<direction) != 0
}
