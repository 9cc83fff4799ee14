// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || windows) && !ios && !nintendosdk && !playstation5

package ui

import (
	"errors"
)

// startMockRenderer fails, as the engine renders here only for a window of the main thread's, which a test lacks.
func (u *UserInterface) startMockRenderer() error {
	return errors.New("that works only on Linux; use testkit.Launch")
}
