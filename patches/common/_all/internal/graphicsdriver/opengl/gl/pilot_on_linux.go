// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && linux && !android && !nintendosdk && !playstation5

package gl

import (
	"github.com/hajimehoshi/ebiten/v2/internal/pilot"
)

// pilotInit takes the library that a headless game's context was made for, and reports whether
// there is one. The engine's own choice could be the other kind of OpenGL.
func (c *defaultContext) pilotInit() bool {
	library, isES := pilot.Library()
	if library == 0 {
		return false
	}
	c.isES = isES
	if isES {
		libGLES = library
	} else {
		libGL = library
	}
	return true
}
