//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package library

import (
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/internal/game/unpatched"
	"github.com/ebipilot/ebipilot/internal/game/wrappers"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// This package may use only what every v2 engine has, which is why some of the names are deprecated ones.

func stockEngine() unpatched.Engine {
	numbers := numbering()
	return unpatched.Engine{
		Numbering:  numbers,
		ReadInput:  func(s *virtual.Snapshot) { readInput(s, numbers) },
		TPS:        ebiten.MaxTPS,    //nolint:staticcheck // TPS came with v2.4.
		SetTPS:     ebiten.SetMaxTPS, //nolint:staticcheck // So did SetTPS.
		WindowSize: ebiten.WindowSize,
		Window:     window,
	}
}

func numbering() *wrappers.Numbering {
	var keyNames []string
	for key := range ebiten.KeyMax + 1 {
		keyNames = append(keyNames, key.String())
	}
	buttonNames := make([]string, keys.ButtonCount)
	for number := range buttonNames {
		buttonNames[number] = strconv.Itoa(number)
	}
	buttonNames[ebiten.MouseButtonMiddle] = "middle"
	buttonNames[ebiten.MouseButtonRight] = "right"
	return wrappers.NewNumbering(keyNames, buttonNames)
}

func readInput(s *virtual.Snapshot, numbers *wrappers.Numbering) {
	isKeyDown := func(number int) bool { return ebiten.IsKeyPressed(ebiten.Key(number)) }
	isButtonDown := func(number int) bool { return ebiten.IsMouseButtonPressed(ebiten.MouseButton(number)) }
	numbers.ReadReal(s, isKeyDown, isButtonDown)

	x, y := ebiten.CursorPosition()
	s.CursorX = float64(x)
	s.CursorY = float64(y)
	s.WheelX, s.WheelY = ebiten.Wheel()
	s.Chars = appendEngineChars(nil)
}

func window() loop.WindowState {
	state := loop.WindowState{Focused: ebiten.IsFocused()}
	switch ebiten.CursorMode() {
	case ebiten.CursorModeVisible:
		state.CursorMode = "visible"
	case ebiten.CursorModeHidden:
		state.CursorMode = "hidden"
	case ebiten.CursorModeCaptured:
		state.CursorMode = "captured"
	}
	return state
}
