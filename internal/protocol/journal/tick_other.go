//go:build !unix

package journal

import "os"

func tickSetter(file *os.File) func(int64) { return writingSetter(file) }
