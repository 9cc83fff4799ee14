package main

import (
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// describeTouches lists each finger as T<id>:flags:duration(x,y), and each that was just lifted as T<id>:r(x,y).
func describeTouches() []string {
	var parts []string
	for _, id := range ebiten.AppendTouchIDs(nil) {
		x, y := ebiten.TouchPosition(id)
		s := buttonState{
			down:        true,
			justPressed: slices.Contains(inpututil.AppendJustPressedTouchIDs(nil), id),
			duration:    inpututil.TouchPressDuration(id),
		}
		parts = append(parts, fmt.Sprintf("T%d:%s:%d(%d,%d)", id, s.flags(), s.duration, x, y))
	}
	released := inpututil.AppendJustReleasedTouchIDs(nil)
	slices.Sort(released)
	for _, id := range released {
		x, y := inpututil.TouchPositionInPreviousTick(id)
		parts = append(parts, fmt.Sprintf("T%d:r(%d,%d)", id, x, y))
	}
	return parts
}

// describePads lists the pads that came and went, and then each pad's buttons and axes. It also makes a pad rumble
// when its first button goes down.
func describePads() []string {
	parts := describePadConnections()
	for _, id := range ebiten.AppendGamepadIDs(nil) {
		parts = append(parts, describePadButtons(id)...)
		parts = append(parts, describePadAxes(id)...)
		if inpututil.IsGamepadButtonJustPressed(id, ebiten.GamepadButton0) {
			rumble(id)
		}
	}
	return parts
}

// describePadConnections lists a new pad as +P<id>(name,SDL id,buttons,axes,standard), and a lost one as -P<id>.
func describePadConnections() []string {
	var parts []string
	for _, id := range inpututil.AppendJustConnectedGamepadIDs(nil) {
		name := ebiten.GamepadName(id)
		sdlID := ebiten.GamepadSDLID(id)
		buttons := ebiten.GamepadButtonCount(id)
		axes := ebiten.GamepadAxisCount(id)
		standard := ebiten.IsStandardGamepadLayoutAvailable(id)
		parts = append(parts, fmt.Sprintf("+P%d(%s,%s,%d,%d,%t)", id, name, sdlID, buttons, axes, standard))
	}
	for id := ebiten.GamepadID(0); id < 4; id++ {
		if inpututil.IsGamepadJustDisconnected(id) {
			parts = append(parts, fmt.Sprint("-P", id))
		}
	}
	return parts
}

// describePadButtons lists a raw button as P<id>b<n>:flags:duration, and a standard one as P<id>B<n>:flags=value.
func describePadButtons(id ebiten.GamepadID) []string {
	var parts []string
	for b := ebiten.GamepadButton(0); b <= ebiten.GamepadButtonMax; b++ {
		s := buttonState{
			down:         ebiten.IsGamepadButtonPressed(id, b),
			justPressed:  inpututil.IsGamepadButtonJustPressed(id, b),
			justReleased: inpututil.IsGamepadButtonJustReleased(id, b),
		}
		if flags := s.flags(); flags != "" {
			duration := inpututil.GamepadButtonPressDuration(id, b)
			parts = append(parts, fmt.Sprintf("P%db%d:%s:%d", id, b, flags, duration))
		}
	}
	for b := ebiten.StandardGamepadButton(0); b <= ebiten.StandardGamepadButtonMax; b++ {
		s := buttonState{
			down:         ebiten.IsStandardGamepadButtonPressed(id, b),
			justPressed:  inpututil.IsStandardGamepadButtonJustPressed(id, b),
			justReleased: inpututil.IsStandardGamepadButtonJustReleased(id, b),
		}
		if flags := s.flags(); flags != "" {
			value := ebiten.StandardGamepadButtonValue(id, b)
			parts = append(parts, fmt.Sprintf("P%dB%d:%s=%g", id, b, flags, value))
		}
	}
	return parts
}

// describePadAxes lists a raw axis as P<id>a<n>=value, and a standard one as P<id>A<n>=value.
func describePadAxes(id ebiten.GamepadID) []string {
	var parts []string
	for axis := range ebiten.GamepadAxisCount(id) {
		if value := ebiten.GamepadAxisValue(id, axis); value != 0 {
			parts = append(parts, fmt.Sprintf("P%da%d=%g", id, axis, value))
		}
	}
	for axis := ebiten.StandardGamepadAxis(0); axis <= ebiten.StandardGamepadAxisMax; axis++ {
		if value := ebiten.StandardGamepadAxisValue(id, axis); value != 0 {
			parts = append(parts, fmt.Sprintf("P%dA%d=%g", id, axis, value))
		}
	}
	return parts
}

// rumble vibrates a pad, and the device itself.
func rumble(id ebiten.GamepadID) {
	ebiten.VibrateGamepad(id, &ebiten.VibrateGamepadOptions{
		Duration:        200 * time.Millisecond,
		StrongMagnitude: 1,
		WeakMagnitude:   0.5,
	})
	ebiten.Vibrate(&ebiten.VibrateOptions{Duration: time.Second, Magnitude: 0.25})
}

// describeWindow lists lost focus, a request to close, and each dropped file as name=contents.
func describeWindow() []string {
	var parts []string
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
