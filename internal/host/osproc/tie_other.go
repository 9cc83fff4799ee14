//go:build unix && !linux

package osproc

import "os/exec"

// tie does nothing here. A game still ends itself when its owner is gone.
func tie(*exec.Cmd) {}
