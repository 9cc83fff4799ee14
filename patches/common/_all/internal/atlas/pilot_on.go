// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package atlas

import (
	"github.com/hajimehoshi/ebiten/v2/internal/graphicscommand"
)

// PilotSource identifies the shader by its source code.
func (s *Shader) PilotSource() [16]byte {
	// On v2.8 and v2.9, these two have no program at this level.
	switch s {
	case NearestFilterShader:
		return [16]byte{1}
	case LinearFilterShader:
		return [16]byte{2}
	}
	return graphicscommand.PilotSourceOf(s.ir)
}

// PilotReadsRegions reports whether the shader reads the regions of its source images. uniforms is
// how many values a draw gives it.
func (s *Shader) PilotReadsRegions(uniforms int) bool {
	if s == NearestFilterShader || s == LinearFilterShader {
		return false
	}
	// The program keeps what it works out for this, as it does for a draw, which holds the same lock.
	backendsM.Lock()
	defer backendsM.Unlock()
	return graphicscommand.PilotReadsRegions(s.ir, uniforms)
}
