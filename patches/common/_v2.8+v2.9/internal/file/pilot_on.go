// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package file

// PilotPaths returns the paths that v was made of.
func (v *VirtualFS) PilotPaths() []string {
	return append([]string(nil), v.paths...)
}
