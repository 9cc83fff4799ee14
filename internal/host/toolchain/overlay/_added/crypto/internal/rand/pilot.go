// Added by ebipilot. Licensed under the Apache License, Version 2.0.

// Package rand is what crypto/rand reads from.
package rand

import "runtime"

// PilotNoteRead notes a read of crypto/rand.
func PilotNoteRead() {
	runtime.PilotNoteCrypto()
}
