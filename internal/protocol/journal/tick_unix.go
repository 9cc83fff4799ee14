//go:build unix

package journal

import (
	"os"
	"sync/atomic"
	"syscall"
	"unsafe"
)

// tickSetter returns a function that sets the tick in the file's header. It stores through
// shared memory, which costs no system call and survives a kill.
func tickSetter(file *os.File) (set func(int64), release func()) {
	header, err := syscall.Mmap(int(file.Fd()), 0, headerSize, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
	if err != nil {
		return writingSetter(file), func() {}
	}
	tick := (*atomic.Int64)(unsafe.Pointer(&header[tickOffset]))
	return tick.Store, func() { _ = syscall.Munmap(header) }
}
