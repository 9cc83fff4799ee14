package rundir

import (
	"os"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// BeginRelaunch tells clients that the owner is about to replace the game's process. They
// then count the game as running, and wait for [Record.EndRelaunch].
//
// The mark is an empty file and not a field of the record, so that a full disk cannot
// keep it from being taken back.
func (r Record) BeginRelaunch() error {
	return os.WriteFile(claimFile(r.Control, relaunchSuffix), nil, 0o600)
}

// EndRelaunch takes back BeginRelaunch, if that was called.
func (r Record) EndRelaunch() { _ = disk.Remove(claimFile(r.Control, relaunchSuffix)) }

// IsRelaunching reports whether the game's owner is replacing its process, or replaying
// its input to the new one.
func (r Record) IsRelaunching() bool {
	if r.Control == "" {
		return false
	}
	_, err := os.Lstat(claimFile(r.Control, relaunchSuffix))
	// An owner that is killed leaves its mark.
	return err == nil && Listening(r.Control)
}
