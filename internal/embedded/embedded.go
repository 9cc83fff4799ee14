// Package embedded hands files from the packages that embed them to the one
// that writes them out, without those packages having to export anything.
package embedded

import "io/fs"

// These are set while the embedding packages initialise.
var (
	// Sources is the code that is linked into games, from the root package.
	Sources fs.FS
	// Patches is the patches folder.
	Patches fs.FS
)
