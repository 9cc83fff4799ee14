//go:build !linux && !darwin

package gamelog

import "os"

// On these systems, a lack of room goes unnoticed.

func isDiskFull(*os.File) bool { return false }

func isAtSizeLimit(*os.File) bool { return false }
