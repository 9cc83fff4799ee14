//go:build !linux

package osproc

import "os/exec"

// Tie does nothing here. A game still ends itself when its owner is gone.
func Tie(*exec.Cmd) {}
