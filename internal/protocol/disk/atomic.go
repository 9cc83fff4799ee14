// Package disk says where ebipilot keeps files in a project, and writes files atomically.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// writing is shared by the writes that are under way.
var writing sync.RWMutex

// StopWrites lets those finish, and holds up any later one for good. It is for a process
// that is about to exit, and would otherwise leave a temporary file.
func StopWrites() { stop.Do(writing.Lock) }

var stop sync.Once

// WriteAtomic puts data at path through a temporary file and a rename, making
// missing folders. An existing file keeps its permissions and a symbolic link
// keeps pointing at it; a new file gets perm.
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

func write(path string, data []byte, perm fs.FileMode) error {
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return errors.New("it is not a regular file")
		}
		perm = info.Mode().Perm()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	tmp, err := os.CreateTemp(dir, ".ebipilot-*")
	if err != nil {
		return err
	}
	_, err = tmp.Write(data)
	if err == nil {
		err = tmp.Chmod(perm)
	}
	if closeErr := tmp.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = os.Rename(tmp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(tmp.Name())
	}
	return err
}
