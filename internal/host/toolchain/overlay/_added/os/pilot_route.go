// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package os

import "internal/filepathlite"

// pilotIntent is what a call is going to do to a path.
type pilotIntent int

const (
	// pilotToRead leaves the path as it is.
	pilotToRead pilotIntent = iota
	// pilotToWrite changes the contents of a file that exists.
	pilotToWrite
	// pilotToWriteOrCreate also makes the file if it does not exist.
	pilotToWriteOrCreate
	// pilotToSetInfo changes the mode, owner or times.
	pilotToSetInfo
	// pilotToCreateFile makes a file or a link that does not exist.
	pilotToCreateFile
	// pilotToCreateFolder makes a folder that does not exist.
	pilotToCreateFolder
)

// pilotTarget is a path among the files that the game sees.
type pilotTarget struct {
	path string
	// info is nil if there is nothing at the path.
	info FileInfo
	// exempt is set if the path is not under control.
	exempt bool
}

func (t pilotTarget) isFolder() bool { return t.info != nil && t.info.IsDir() }

func (s *pilotSandbox) find(name string, follow bool) (pilotTarget, error) {
	path, err := s.resolve(name, follow)
	if err != nil {
		return pilotTarget{}, err
	}
	info, err := Lstat(s.view.locate(path))
	if err != nil && !IsNotExist(err) {
		return pilotTarget{}, underlyingError(err)
	}
	isSpecial := info != nil && pilotIsSpecial(info)
	return pilotTarget{path: path, info: info, exempt: isSpecial || pilotNearestMark(s.exempt, path)}, nil
}

// route prepares for a call on a name, and returns the name to make the real call with. That is
// empty if the call is to succeed without being made.
func (s *pilotSandbox) route(name string, follow bool, intent pilotIntent) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	target, err := s.find(name, follow)
	if s.view == nil {
		// The real call is made as the game wrote it, and reports its own errors.
		if err == nil && intent.changes(target) && !target.isFolder() {
			s.backUp(target.path)
		}
		return name, nil
	}
	if err != nil {
		return "", err
	}
	if pilotEndsInSeparator(name) && target.info == nil && intent != pilotToCreateFolder {
		// The call is bound to fail, and the system knows how.
		return joinPath(s.view.locate(target.path), ""), nil
	}
	if !intent.changes(target) {
		return s.view.locate(target.path), nil
	}
	if target.isFolder() && !s.view.holds(target.path) {
		// Taking a folder would copy all that is in it, which is too much for its mode or times.
		if s.writesRealFiles() {
			return target.path, nil
		}
		return "", nil
	}
	if err := s.checkAccess(target, intent); err != nil {
		return "", err
	}
	if s.staysInView(target.path, target.isFolder() || intent == pilotToCreateFolder) {
		return s.view.copyPath(target.path), s.takeAll(target)
	}
	return target.path, s.makeReal(target.path)
}

// changes is false for a call that only reads, or that is bound to fail.
func (intent pilotIntent) changes(target pilotTarget) bool {
	if target.exempt {
		return false
	}
	switch intent {
	case pilotToWrite:
		return target.info != nil && !target.isFolder()
	case pilotToWriteOrCreate:
		return !target.isFolder()
	case pilotToSetInfo:
		return target.info != nil
	case pilotToCreateFile, pilotToCreateFolder:
		return target.info == nil
	default:
		return false
	}
}

// checkAccess refuses what the real files would, as the layer's own folders allow anything.
func (s *pilotSandbox) checkAccess(target pilotTarget, intent pilotIntent) error {
	switch {
	case target.info == nil:
		return s.checkParent(target)
	case intent == pilotToSetInfo:
		return nil
	default:
		return pilotCheckWritable(s.view.locate(target.path))
	}
}

// checkParent refuses to add or remove an entry of a folder that cannot be written to.
func (s *pilotSandbox) checkParent(target pilotTarget) error {
	return pilotCheckWritable(s.view.locate(filepathlite.Dir(target.path)))
}

// staysInView reports whether a change to a path goes to the layer. After a replay that is still so for a
// folder that the replay has touched, as the real one may hold saves from later than the game has reached.
func (s *pilotSandbox) staysInView(path string, asFolder bool) bool {
	if !s.writesRealFiles() {
		return true
	}
	if asFolder {
		return s.view.holds(path) || len(s.view.marksBelow(path)) > 0
	}
	return s.view.holds(path) && !s.hasRoomFor(path)
}

// hasRoomFor reports whether a file of the view's can be real. It cannot if the first run went on
// to put a folder in its place, or something else in the place of one of its folders.
func (s *pilotSandbox) hasRoomFor(path string) bool {
	if info, err := Lstat(path); err == nil && info.IsDir() {
		return false
	}
	for dir := filepathlite.Dir(path); s.view.holds(dir); dir = filepathlite.Dir(dir) {
		if info, err := Lstat(dir); err == nil && !info.IsDir() {
			return false
		}
	}
	return true
}

// takeAll puts a path in the view, with any files inside it that have been given back.
func (s *pilotSandbox) takeAll(target pilotTarget) error {
	paths := []string{target.path}
	if target.isFolder() {
		paths = append(paths, s.view.marksBelow(target.path)...)
	}
	for _, path := range paths {
		if err := s.view.take(path); err != nil {
			return underlyingError(err)
		}
	}
	return nil
}

// makeReal backs up a real path, and then makes it what the game sees there.
func (s *pilotSandbox) makeReal(path string) error {
	s.backUp(path)
	if !s.view.holds(path) {
		return nil
	}
	if err := s.makeRealFolder(filepathlite.Dir(path)); err != nil {
		return underlyingError(err)
	}
	copyPath := s.view.copyPath(path)
	info, err := Lstat(copyPath)
	if err == nil {
		err = pilotCopyFile(path, copyPath, info)
	} else if IsNotExist(err) {
		err = Remove(path)
	}
	if err != nil && !IsNotExist(err) {
		return underlyingError(err)
	}
	s.view.mark(path, false)
	return RemoveAll(copyPath)
}

// makeRealFolder makes a folder that is in the view, and any that it lies in.
func (s *pilotSandbox) makeRealFolder(dir string) error {
	if _, err := Lstat(dir); !IsNotExist(err) {
		return err
	}
	if err := s.makeRealFolder(filepathlite.Dir(dir)); err != nil {
		return err
	}
	info, err := Lstat(s.view.locate(dir))
	if err != nil {
		return err
	}
	s.backUp(dir)
	return Mkdir(dir, info.Mode().Perm())
}
