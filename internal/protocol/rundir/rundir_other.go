//go:build !unix

package rundir

import (
	"os"
	"path/filepath"
)

// defaultDir lies under the user's profile, whose access list it inherits.
func defaultDir() string { return filepath.Join(os.TempDir(), "ebipilot") }

func makePrivate(string) error { return nil }
