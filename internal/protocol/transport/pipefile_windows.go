package transport

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
)

// A pipe has no place among the files, so a pipe file stands for it at the socket's path. It holds the
// pipe's name. The listener keeps it open and lets nobody else write, which Windows undoes however
// the process ends. The pipe itself cannot show that its listener is gone, as it lasts while any
// connection does.

const (
	pipePrefix = `\\.\pipe\ebipilot-`
	// maxPipeName is Windows' limit.
	maxPipeName = 256

	shareAll = syscall.FILE_SHARE_READ | syscall.FILE_SHARE_WRITE | syscall.FILE_SHARE_DELETE
)

func openFile(path string, access, share, creation uint32) (*os.File, error) {
	handle, err := createFile(path, access, share, creation, syscall.FILE_ATTRIBUTE_NORMAL)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// createPipeFile returns a new pipe file, which counts as listening until it is closed.
func createPipeFile(path, pipeName string) (*os.File, error) {
	file, err := openFile(path, syscall.GENERIC_WRITE, shareAll&^syscall.FILE_SHARE_WRITE, syscall.CREATE_NEW)
	if err != nil {
		return nil, err
	}
	if _, err := file.WriteString(pipeName); err != nil {
		return nil, errors.Join(err, removePipeFile(file))
	}
	return file, nil
}

// removePipeFile removes the file before it closes it, since from then on another listener may take the path.
func removePipeFile(file *os.File) error {
	// A file that stays is stale, and is removed as a killed process's is.
	_ = os.Remove(file.Name())
	return file.Close()
}

// readPipeFile returns the name of the pipe. The error is errRefused if the file is of another kind.
func readPipeFile(path string) (string, error) {
	file, err := openFile(path, syscall.GENERIC_READ, shareAll, syscall.OPEN_EXISTING)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	name, err := io.ReadAll(io.LimitReader(file, maxPipeName))
	if err != nil || !strings.HasPrefix(string(name), pipePrefix) {
		return "", errRefused
	}
	return string(name), nil
}

func isPipeFile(path string) bool {
	_, err := readPipeFile(path)
	return err == nil
}

func pipeListens(path string) bool { return isPipeFile(path) && isHeld(path) }

// isHeld reports whether some process keeps others from writing to a file.
func isHeld(path string) bool {
	file, err := openFile(path, syscall.GENERIC_WRITE, shareAll, syscall.OPEN_EXISTING)
	if err != nil {
		return errors.Is(err, errSharingViolation)
	}
	_ = file.Close()
	return false
}
