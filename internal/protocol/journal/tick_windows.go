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
	address, err := mapHeader(file)
	if err != nil {
		return writingSetter(file), func() {}
	}
	// The memory is not Go's, so its address can be kept as a number.
	header := *(*unsafe.Pointer)(unsafe.Pointer(&address))
	tick := (*atomic.Int64)(unsafe.Add(header, tickOffset))
	return tick.Store, func() { _ = syscall.UnmapViewOfFile(address) }
}

func mapHeader(file *os.File) (uintptr, error) {
	handle := syscall.Handle(file.Fd())
	mapping, err := syscall.CreateFileMapping(handle, nil, syscall.PAGE_READWRITE, 0, uint32(headerSize), nil)
	if err != nil {
		return 0, err
	}
	// The view keeps the mapping alive.
	defer func() { _ = syscall.CloseHandle(mapping) }()
	return syscall.MapViewOfFile(mapping, syscall.FILE_MAP_WRITE, 0, 0, uintptr(headerSize))
}
