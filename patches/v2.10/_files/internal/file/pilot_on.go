// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package file

// PilotPaths returns the paths that v was made of.
func (v *VirtualFS) PilotPaths() []string {
	return v.root.pilotAppendPaths(nil)
}

func (n *virtualFSNode) pilotAppendPaths(paths []string) []string {
	if n.given {
		return append(paths, n.absPath)
	}
	for _, child := range n.children {
		paths = child.pilotAppendPaths(paths)
	}
	return paths
}
