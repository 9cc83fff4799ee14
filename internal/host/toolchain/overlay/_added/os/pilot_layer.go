// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package os

import (
	"cmp"
	"internal/filepathlite"
	"internal/stringslite"
)

// pilotLayer is a folder that stands in for some of the real files.
//
// A path that the layer has taken is in the layer with all that is below it, and if the layer has
// nothing there, it does not exist. The folder "tree" has the contents, at their absolute paths.
// The file "paths" lists the taken paths, each followed by a zero byte. A path is listed only once
// it is copied, so the layer is whole whenever the process is killed.
type pilotLayer struct {
	dir string
	// marks is true for a taken path, and false for a file that has been given back. The nearest
	// mark at or above a path says where it is.
	marks map[string]bool
	// markedNames has, for a folder, the names of its entries that have marks.
	markedNames map[string][]string
}

func pilotOpenLayer(dir string) (*pilotLayer, error) {
	l := &pilotLayer{dir: dir, marks: map[string]bool{}, markedNames: map[string][]string{}}
	list, err := ReadFile(l.listPath())
	if err != nil && !IsNotExist(err) {
		return nil, err
	}
	rest := string(list)
	for {
		path, after, whole := stringslite.Cut(rest, "\x00")
		if !whole {
			return l, nil
		}
		l.mark(path, true)
		rest = after
	}
}

func (l *pilotLayer) listPath() string { return joinPath(l.dir, "paths") }

func (l *pilotLayer) treePath() string { return joinPath(l.dir, "tree") }

// copyPath returns where the layer keeps a path.
func (l *pilotLayer) copyPath(path string) string {
	volume := filepathlite.VolumeName(path)
	if volume == "" {
		return l.treePath() + path
	}
	// A colon cannot be in a name on Windows.
	return joinPath(l.treePath(), stringslite.TrimSuffix(volume, ":")) + path[len(volume):]
}

// pathOfCopy undoes copyPath. ok is false for a path outside the layer. l may be nil.
func (l *pilotLayer) pathOfCopy(copyPath string) (path string, ok bool) {
	if l == nil {
		return "", false
	}
	path, ok = stringslite.CutPrefix(copyPath, l.treePath())
	if ok && !filepathlite.IsAbs(path) && len(path) > 1 {
		// The first name is a drive's letter.
		path = path[1:2] + ":" + path[2:]
	}
	return path, ok
}

// holds reports whether a path is in the layer. l may be nil.
func (l *pilotLayer) holds(path string) bool {
	return l != nil && pilotNearestMark(l.marks, path)
}

// pilotNearestMark returns the mark of a path or of its nearest ancestor that has one, or else false.
func pilotNearestMark(marks map[string]bool, path string) bool {
	for {
		if mark, found := marks[path]; found {
			return mark
		}
		parent := filepathlite.Dir(path)
		if parent == path {
			return false
		}
		path = parent
	}
}

// locate returns where the contents of a path are: in the layer, or at the path itself. l may be nil.
func (l *pilotLayer) locate(path string) string {
	if l.holds(path) {
		return l.copyPath(path)
	}
	return path
}

// marksBelow returns the marked paths inside a folder, at any depth.
func (l *pilotLayer) marksBelow(dir string) []string {
	var paths []string
	for path := range l.marks {
		if path != dir && pilotWithin(path, dir) {
			paths = append(paths, path)
		}
	}
	return paths
}

func (l *pilotLayer) mark(path string, taken bool) {
	if _, marked := l.marks[path]; !marked {
		parent := filepathlite.Dir(path)
		l.markedNames[parent] = append(l.markedNames[parent], filepathlite.Base(path))
	}
	l.marks[path] = taken
}

// take puts a path in the layer, as it is now.
func (l *pilotLayer) take(path string) error {
	if l.holds(path) {
		return nil
	}
	if err := MkdirAll(filepathlite.Dir(l.copyPath(path)), 0o700); err != nil {
		return err
	}
	if err := l.copyIn(path); err != nil {
		return err
	}
	return l.list(path)
}

// hide puts a file or an empty folder in the layer as removed.
func (l *pilotLayer) hide(path string) error {
	if err := MkdirAll(filepathlite.Dir(l.copyPath(path)), 0o700); err != nil {
		return err
	}
	if err := RemoveAll(l.copyPath(path)); err != nil || l.holds(path) {
		return err
	}
	return l.list(path)
}

func (l *pilotLayer) list(path string) error {
	file, err := OpenFile(l.listPath(), O_WRONLY|O_CREATE|O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(path + "\x00")
	if err := cmp.Or(err, file.Close()); err != nil {
		return err
	}
	l.mark(path, true)
	return nil
}

// copyIn copies a real path to the layer, apart from what the layer has taken already.
func (l *pilotLayer) copyIn(path string) error {
	if l.marks[path] || path == l.dir {
		return nil
	}
	info, err := Lstat(path)
	if IsNotExist(err) {
		return RemoveAll(l.copyPath(path))
	}
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return pilotCopyFile(l.copyPath(path), path, info)
	}
	entries, err := ReadDir(path)
	if err != nil {
		return err
	}
	if err := MkdirAll(l.copyPath(path), 0o700); err != nil {
		return err
	}
	for _, entry := range entries {
		if err := l.copyIn(joinPath(path, entry.Name())); err != nil {
			return err
		}
	}
	return Chmod(l.copyPath(path), info.Mode().Perm()|0o700)
}

// pilotCopyFile replaces to, in one step, with a copy of a file or a link. It passes over other kinds.
func pilotCopyFile(to, from string, info FileInfo) error {
	if pilotIsSpecial(info) {
		return nil
	}
	partial := joinPath(filepathlite.Dir(to), ".ebipilot-"+nextRandom())
	var err error
	if info.Mode().IsRegular() {
		err = pilotCopyContents(partial, from, info)
	} else {
		err = pilotCopyLink(partial, from)
	}
	if err == nil {
		err = Rename(partial, to)
	}
	if err != nil {
		_ = Remove(partial)
	}
	return err
}

func pilotCopyLink(to, from string) error {
	target, err := Readlink(from)
	if err != nil {
		return err
	}
	return Symlink(target, to)
}

func pilotCopyContents(to, from string, info FileInfo) error {
	source, err := Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := OpenFile(to, O_WRONLY|O_CREATE|O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = target.ReadFrom(source)
	if err := cmp.Or(err, target.Close()); err != nil {
		return err
	}
	// A game may pick its newest save by this time.
	if err := Chtimes(to, info.ModTime(), info.ModTime()); err != nil {
		return err
	}
	return Chmod(to, info.Mode().Perm())
}

// pilotIsSpecial reports whether a file is a device, a pipe or a socket, which has no contents to keep.
func pilotIsSpecial(info FileInfo) bool {
	return info.Mode()&(ModeDevice|ModeNamedPipe|ModeSocket) != 0
}
