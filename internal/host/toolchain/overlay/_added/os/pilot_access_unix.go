// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build unix

package os

import "syscall"

// pilotCheckWritable returns the error that writing to a real file or folder would give.
func pilotCheckWritable(path string) error {
	const mayWrite = 2
	return syscall.Access(path, mayWrite)
}
