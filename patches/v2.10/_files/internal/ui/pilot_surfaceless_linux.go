// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && linux && !android && !nintendosdk && !playstation5

package ui

import (
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver/opengl"
	"github.com/hajimehoshi/ebiten/v2/internal/pilot"
)

// openSurfacelessDriver gives the game a driver for OpenGL that needs no window system.
func (u *UserInterface) openSurfacelessDriver() error {
	surface, err := pilot.NewSurface()
	if err != nil {
		return err
	}
	driver, err := opengl.NewGraphics()
	if err != nil {
		return err
	}
	driver.(*opengl.Graphics).SetPresenter(surface)
	u.graphicsDriver = driver
	u.setGraphicsLibrary(GraphicsLibraryOpenGL)
	return nil
}
