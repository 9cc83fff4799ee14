package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// This file has which folders a Watcher watches. It never watches a file, which an editor may replace with another.

// maxTreeFolders keeps a game that is run from, say, a home folder within the system's limits.
const maxTreeFolders = 2000

// AddTree watches a folder and those below it, also later ones. It leaves out hidden folders, other
// people's code and ebipilot's results.
func (w *Watcher) AddTree(root string) { w.addTree(RealPath(root)) }

// AddFile watches the folder that a file is in. If that is missing, it watches the nearest one above it.
func (w *Watcher) AddFile(path string) {
	folder := filepath.Dir(RealPath(path))
	for !isFolder(folder) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	if _, isWatched := w.folders[folder]; !isWatched {
		w.add(folder, false)
	}
}

// addTree returns the files in the folders that it adds. The nearest folders come first, in case there are too many.
func (w *Watcher) addTree(root string) (files []string) {
	queue := []string{root}
	for i := 0; i < len(queue); i++ {
		if i == maxTreeFolders {
			w.warn(fmt.Sprintf("%s has over %d folders, so a new file in the deepest may go unnoticed", root, i))
			break
		}
		folder := queue[i]
		if w.folders[folder] || !w.add(folder, true) {
			continue
		}
		entries, _ := os.ReadDir(folder) // It may have been removed since.
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			if !entry.IsDir() {
				files = append(files, path)
			} else if !isLeftOut(entry.Name()) {
				queue = append(queue, path)
			}
		}
	}
	return files
}

func isLeftOut(name string) bool {
	isResult := name == disk.ResultsDir || strings.HasSuffix(name, disk.FailedSuffix)
	return isResult || strings.HasPrefix(name, ".") || name == "vendor" || name == "node_modules"
}

// add reports whether the folder could be watched.
func (w *Watcher) add(folder string, isTree bool) bool {
	err := w.notify.Add(folder)
	switch {
	case err == nil:
		w.folders[folder] = isTree
	case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission):
		w.warn(fmt.Sprintf("some folders cannot be watched: %v%s", err, limitAdvice(err)))
	}
	return err == nil
}

// forget stops watching a folder that has been removed or moved, and those below it.
func (w *Watcher) forget(path string) {
	if _, isWatched := w.folders[path]; !isWatched {
		return
	}
	for folder := range w.folders {
		if disk.IsWithin(folder, path) {
			// The system may have dropped the watch already.
			_ = w.notify.Remove(folder)
			delete(w.folders, folder)
		}
	}
}

func (w *Watcher) warn(text string) {
	if !w.warned[text] {
		w.warned[text] = true
		w.say(text)
	}
}

// limitAdvice explains the errors with which Linux says that a limit on watching has been reached.
func limitAdvice(err error) string {
	switch {
	case runtime.GOOS != "linux":
		return ""
	case errors.Is(err, syscall.ENOSPC):
		return "; raise the sysctl fs.inotify.max_user_watches"
	case errors.Is(err, syscall.EMFILE):
		return "; raise the sysctl fs.inotify.max_user_instances"
	}
	return ""
}
