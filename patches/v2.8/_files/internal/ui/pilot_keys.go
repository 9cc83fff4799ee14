// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ui

// PilotKeysDown returns the physical keys that the game sees as down. Package ebiten sets this
// variable, for package inpututil.
var PilotKeysDown func() [KeyMax + 1]bool
