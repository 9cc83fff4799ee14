//go:build !unix && !windows

package journal

import "os"

// tickSetter returns a function that sets the tick in the file's header.
func tickSetter(file *os.File) (set func(int64), release func()) {
	return writingSetter(file), func() {}
}
