package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

var (
	// writing is read-locked by each write that is under way. StopWrites locks it and
	// never unlocks it.
	writing  sync.RWMutex
	stopOnce sync.Once
)

// StopWrites waits for the calls of WriteAtomic that are under way, and makes any later
// call block for ever. It is for a process that is about to exit, which could otherwise
// leave a temporary file behind. Any goroutine may call it, more than once.
func StopWrites() { stopOnce.Do(writing.Lock) }

// WriteAtomic puts data at path through a temporary file and a rename, and makes any
// missing folders. An existing file keeps its permissions, and a symbolic link keeps
// pointing at it; a new file gets perm. Any goroutine may call it.
func WriteAtomic(path string, data []byte, perm fs.FileMode) error {
	writing.RLock()
	defer writing.RUnlock()
	err := write(path, data, perm)
	if err == nil {
		return nil
	}
	// The temporary file's name would only puzzle the reader.
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// write replaces the file that path leads to, or makes a new one.
func write(path string, data []byte, perm fs.FileMode) error {
	existing, err := os.Stat(path)
	if err != nil {
		return replace(path, data, perm)
	}
	if !existing.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return replace(target, data, existing.Mode().Perm())
}

// replace writes a temporary file beside path, and renames it to path.
func replace(path string, data []byte, perm fs.FileMode) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	tmp, err := os.CreateTemp(dir, ".ebipilot-*")
	if err != nil {
		return err
	}
	if err := writeAndClose(tmp, data, perm); err != nil {
		_ = os.Remove(tmp.Name())
		return err
	}
	if err := Rename(tmp.Name(), path); err != nil {
		_ = os.Remove(tmp.Name())
		return err
	}
	return nil
}

// writeAndClose closes the file whether or not the write succeeds.
func writeAndClose(file *os.File, data []byte, perm fs.FileMode) error {
	if _, err := file.Write(data); err != nil {
		_ = file.Close()
		return err
	}
	if err := file.Chmod(perm); err != nil {
		_ = file.Close()
		return err
	}
	return file.Close()
}
