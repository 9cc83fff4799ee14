// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !unix

package os

// pilotCheckWritable allows anything, as this system has no call that asks.
func pilotCheckWritable(string) error {
	return nil
}
