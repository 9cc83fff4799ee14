// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || windows) && !ios && !nintendosdk && !playstation5

package ui

import "errors"

// openSurfacelessDriver is never called, as only Linux has a surfaceless platform.
func (u *UserInterface) openSurfacelessDriver() error {
	return errors.ErrUnsupported
}
