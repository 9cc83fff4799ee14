package protocol

import "io/fs"

// These are set while the embedding packages initialise.
var (
	// EmbeddedSources is the code that is linked into games, from the root package.
	EmbeddedSources fs.FS
	// EmbeddedPatches is the patches folder.
	EmbeddedPatches fs.FS
)
