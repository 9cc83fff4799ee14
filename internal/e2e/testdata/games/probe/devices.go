package main

import (
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// describeTouches lists each finger as T<id>:flags:duration(x,y).
func describeTouches() (parts []string) {
	for _, id := range ebiten.AppendTouchIDs(nil) {
		x, y := ebiten.TouchPosition(id)
		pressed := slices.Contains(inpututil.AppendJustPressedTouchIDs(nil), id)
		parts = append(parts, fmt.Sprintf("T%d:%s:%d(%d,%d)", id, flags(true, pressed, false), inpututil.TouchPressDuration(id), x, y))
	}
	released := inpututil.AppendJustReleasedTouchIDs(nil)
	slices.Sort(released)
	for _, id := range released {
		x, y := inpututil.TouchPositionInPreviousTick(id)
		parts = append(parts, fmt.Sprintf("T%d:r(%d,%d)", id, x, y))
	}
	return parts
}

// describePads lists each pad's raw buttons (b) and axes (a), and its standard
// ones (B, A). A pad rumbles when its first button goes down.
func describePads() (parts []string) {
	for _, id := range inpututil.AppendJustConnectedGamepadIDs(nil) {
		parts = append(parts, fmt.Sprintf("+P%d(%s,%s,%d,%d,%t)", id, ebiten.GamepadName(id), ebiten.GamepadSDLID(id),
			ebiten.GamepadButtonCount(id), ebiten.GamepadAxisCount(id), ebiten.IsStandardGamepadLayoutAvailable(id)))
	}
	for id := ebiten.GamepadID(0); id < 4; id++ {
		if inpututil.IsGamepadJustDisconnected(id) {
			parts = append(parts, fmt.Sprint("-P", id))
		}
	}
	for _, id := range ebiten.AppendGamepadIDs(nil) {
		add := func(format string, args ...any) {
			parts = append(parts, fmt.Sprintf("P%d", id)+fmt.Sprintf(format, args...))
		}
		for b := ebiten.GamepadButton(0); b <= ebiten.GamepadButtonMax; b++ {
			if f := flags(ebiten.IsGamepadButtonPressed(id, b), inpututil.IsGamepadButtonJustPressed(id, b), inpututil.IsGamepadButtonJustReleased(id, b)); f != "" {
				add("b%d:%s:%d", b, f, inpututil.GamepadButtonPressDuration(id, b))
			}
		}
		for b := ebiten.StandardGamepadButton(0); b <= ebiten.StandardGamepadButtonMax; b++ {
			if f := flags(ebiten.IsStandardGamepadButtonPressed(id, b),
				inpututil.IsStandardGamepadButtonJustPressed(id, b), inpututil.IsStandardGamepadButtonJustReleased(id, b)); f != "" {
				add("B%d:%s=%g", b, f, ebiten.StandardGamepadButtonValue(id, b))
			}
		}
		for a := 0; a < ebiten.GamepadAxisCount(id); a++ {
			if v := ebiten.GamepadAxisValue(id, a); v != 0 {
				add("a%d=%g", a, v)
			}
		}
		for a := ebiten.StandardGamepadAxis(0); a <= ebiten.StandardGamepadAxisMax; a++ {
			if v := ebiten.StandardGamepadAxisValue(id, a); v != 0 {
				add("A%d=%g", a, v)
			}
		}
		if inpututil.IsGamepadButtonJustPressed(id, ebiten.GamepadButton0) {
			ebiten.VibrateGamepad(id, &ebiten.VibrateGamepadOptions{Duration: 200 * time.Millisecond, StrongMagnitude: 1, WeakMagnitude: 0.5})
			ebiten.Vibrate(&ebiten.VibrateOptions{Duration: time.Second, Magnitude: 0.25})
		}
	}
	return parts
}

func describeWindow() (parts []string) {
	if !ebiten.IsFocused() {
		parts = append(parts, "blurred")
	}
	if ebiten.IsWindowBeingClosed() {
		parts = append(parts, "closing")
	}
	if files := ebiten.DroppedFiles(); files != nil {
		entries, _ := fs.ReadDir(files, ".")
		for _, e := range entries {
			data, _ := fs.ReadFile(files, e.Name())
			parts = append(parts, fmt.Sprintf("%s=%s", e.Name(), data))
		}
	}
	return parts
}
