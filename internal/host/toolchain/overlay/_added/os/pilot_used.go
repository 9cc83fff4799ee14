// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package os

import "runtime"

// pilotNoteOpen notes that a file is being opened with these flags.
func pilotNoteOpen(name string, flag int) {
	if pilotOpenIntent(flag) != pilotToRead {
		runtime.PilotNoteUse(runtime.PilotWritesFile, name)
	}
	if flag&(O_WRONLY|O_TRUNC|O_EXCL) == 0 {
		runtime.PilotNoteUse(runtime.PilotReadsFile, name)
	}
}
