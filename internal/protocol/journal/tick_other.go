//go:build !unix

package journal

import "os"

// tickSetter returns a function that sets the tick in the file's header.
func tickSetter(file *os.File) func(int64) { return writingSetter(file) }
