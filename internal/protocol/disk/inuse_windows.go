package disk

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// Package syscall lacks these.
const (
	errSharingViolation = syscall.Errno(32)
	fileGenericWrite    = 0x120116
	fileWriteData       = 0x2
)

// mayBeInUse is true for a lack of permission too, as Windows gives one error for both.
func mayBeInUse(err error) bool {
	return errors.Is(err, errSharingViolation) || errors.Is(err, syscall.ERROR_ACCESS_DENIED)
}

// openRemovable adds FILE_SHARE_DELETE, which package os never asks for.
func openRemovable(path string, flag int) (*os.File, error) {
	const share = syscall.FILE_SHARE_READ | syscall.FILE_SHARE_WRITE | syscall.FILE_SHARE_DELETE
	wide, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	handle, err := syscall.CreateFile(wide, accessFor(flag), share, nil, creationFor(flag),
		syscall.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

func accessFor(flag int) uint32 {
	var access uint32 = fileGenericWrite
	if flag&os.O_APPEND != 0 {
		// What is left is the right to write at the end.
		access &^= fileWriteData
	}
	if flag&os.O_RDWR != 0 {
		access |= syscall.GENERIC_READ
	}
	return access
}

func creationFor(flag int) uint32 {
	switch {
	case flag&os.O_CREATE == 0:
		return syscall.OPEN_EXISTING
	case flag&os.O_EXCL != 0:
		return syscall.CREATE_NEW
	default:
		return syscall.OPEN_ALWAYS
	}
}
