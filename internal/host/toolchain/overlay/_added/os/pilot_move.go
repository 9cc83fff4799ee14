// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package os

import "syscall"

// remove is Remove for a game that sees a layer.
func (s *pilotSandbox) remove(name string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	target, err := s.find(name, false)
	switch {
	case err != nil:
		return err
	case target.exempt || target.info == nil:
		return Remove(s.view.locate(target.path))
	case endsWithDot(name):
		return syscall.EINVAL
	case pilotEndsInSeparator(name) && !target.isFolder():
		return syscall.ENOTDIR
	}
	if err := s.checkParent(target); err != nil {
		return err
	}
	if target.isFolder() {
		entries, err := s.entries(target.path)
		if err != nil {
			return err
		}
		if len(entries) > 0 {
			return syscall.ENOTEMPTY
		}
	}
	if s.staysInView(target.path, target.isFolder()) {
		return s.hide(target)
	}
	if err := s.makeReal(target.path); err != nil {
		return err
	}
	return Remove(target.path)
}

// hide removes a file or an empty folder from the view alone.
func (s *pilotSandbox) hide(target pilotTarget) error {
	if target.isFolder() {
		// A file that was given back would otherwise stay real in a new folder of this name.
		for _, path := range s.view.marksBelow(target.path) {
			s.view.mark(path, true)
		}
	}
	return s.view.hide(target.path)
}

// move is Rename or Link, whichever call is, for a game that sees a layer.
func (s *pilotSandbox) move(oldName, newName string, call func(from, to string) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	source, err := s.find(oldName, false)
	if err != nil {
		return err
	}
	target, err := s.find(newName, false)
	switch {
	case err != nil:
		return err
	case source.info == nil:
		return syscall.ENOENT
	case !source.isFolder() && (pilotEndsInSeparator(oldName) || pilotEndsInSeparator(newName)):
		return syscall.ENOTDIR
	case target.isFolder() && source.path == target.path && oldName != newName:
		// The system takes two names of one folder as nothing to do, and so does the layer.
		return call(s.view.locate(source.path), joinPath(s.view.locate(target.path), ""))
	case target.isFolder():
		return syscall.EEXIST
	}
	if err := s.checkParent(target); err != nil {
		return err
	}
	if s.staysInView(source.path, source.isFolder()) || s.staysInView(target.path, source.isFolder()) {
		return s.moveInView(source, target, call)
	}
	for _, end := range []pilotTarget{source, target} {
		if end.exempt {
			continue
		}
		if err := s.makeReal(end.path); err != nil {
			return err
		}
	}
	return call(source.path, target.path)
}

func (s *pilotSandbox) moveInView(source, target pilotTarget, call func(from, to string) error) error {
	for _, end := range []pilotTarget{source, target} {
		if end.exempt {
			continue
		}
		if err := s.takeAll(end); err != nil {
			return err
		}
	}
	if err := call(s.view.locate(source.path), s.view.locate(target.path)); err != nil {
		return err
	}
	if target.exempt || !s.writesRealFiles() {
		return nil
	}
	return s.makeFilesReal(target.path)
}

// makeFilesReal is makeReal for each file at or below a path of the view's that has room.
func (s *pilotSandbox) makeFilesReal(path string) error {
	info, err := Lstat(s.view.copyPath(path))
	switch {
	case err != nil:
		return err
	case !info.IsDir() && s.hasRoomFor(path):
		return s.makeReal(path)
	case !info.IsDir():
		return nil
	}
	entries, err := ReadDir(s.view.copyPath(path))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := s.makeFilesReal(joinPath(path, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

// backUpNames is all that Remove, Rename and Link need in a game that sees the real files.
func (s *pilotSandbox) backUpNames(names ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, name := range names {
		if target, err := s.find(name, false); err == nil && !target.exempt {
			s.backUp(target.path)
		}
	}
}
