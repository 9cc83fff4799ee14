// Package embedded hands the in-game source code from the root package, which
// embeds it, to the package that writes it out, without the root exporting it.
package embedded

import "io/fs"

// Sources is set while the root package initialises.
var Sources fs.FS
