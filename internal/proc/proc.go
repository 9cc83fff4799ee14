// Package proc is what differs between platforms in starting and ending processes.
package proc

import "os"

// Kill ends one process, if it exists.
func Kill(pid int) {
	if p, err := os.FindProcess(pid); err == nil {
		_ = p.Kill()
		_ = p.Release()
	}
}
