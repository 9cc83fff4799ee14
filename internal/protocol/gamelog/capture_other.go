//go:build !linux && !darwin

package gamelog

import "errors"

// Capture fails: only a launched game's output is kept on this platform.
func Capture() (*Log, error) {
	return nil, errors.New("this platform cannot copy a process's own output")
}
