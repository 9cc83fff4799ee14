//go:build !linux

package osproc

// AwaitExit returns at once, as only on Linux can exec.Cmd.Wait mistake a stop for the end.
func AwaitExit(int) {}
