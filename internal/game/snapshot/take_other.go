//go:build !linux || !amd64 || race || asan || msan

package snapshot

import (
	"runtime"
	"time"
)

// Supported says why this program can never take a snapshot.
func Supported() error {
	if runtime.GOOS == "linux" && runtime.GOARCH == "amd64" {
		return Refusal("the game is built with the race detector or a sanitizer")
	}
	return Refusal("they need Linux on amd64")
}

// Take fails as Supported does.
func Take(Options) (request []byte, err error) { return nil, Supported() }

// CopyingCost is 0, as nothing is ever copied.
func CopyingCost() time.Duration { return 0 }

// RedirectOutput fails as Supported does.
func RedirectOutput(string) error { return Supported() }
