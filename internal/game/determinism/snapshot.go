package determinism

import "os"

// FileSnapshots is the handle that the overlay adds to package os, for the files of a snapshot.
type FileSnapshots interface {
	// SaveFiles copies what the game has changed to a folder, which it makes if there is anything.
	SaveFiles(dir string) error
	// LeaveHomes has RestoreFiles, and the game after it, leave the real home folder alone.
	LeaveHomes()
	// RestoreFiles starts a replay that sees those files, in a layer that shows the start of the run.
	RestoreFiles(savedDir, viewDir string, backupDirs []string) error
}

// Files returns the handle, or nil unless the game's files are under the control of an overlay that has one.
func Files() FileSnapshots {
	hook, patched := any(&os.SyscallError{}).(interface{ EbipilotSnapshots() any })
	if !patched || !Current().Files {
		return nil
	}
	files, _ := hook.EbipilotSnapshots().(FileSnapshots)
	return files
}
