// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package os

import (
	"internal/filepathlite"
	"runtime"
	"slices"
)

// A snapshot of a game has its memory, but its files go on changing. This file saves what the
// game has changed so far, and gives a restored copy a view in which the files are so again.

// pilotSnapshots is the agent's handle on that. The agent looks for its methods by name.
type pilotSnapshots struct{}

// EbipilotSnapshots returns the agent's handle. The agent finds this method by a type assertion,
// since it must also compile against the standard library as it is.
func (*SyscallError) EbipilotSnapshots() any {
	return pilotSnapshots{}
}

// SaveFiles makes dir a layer with each path that the game has changed, as the game sees it now.
// It makes nothing if there is no such path. The game's files must be under control.
func (pilotSnapshots) SaveFiles(dir string) error {
	defer pilotUnhook()()
	s := pilotFiles
	s.mu.Lock()
	defer s.mu.Unlock()

	saved, err := pilotOpenLayer(dir)
	if err != nil {
		return err
	}
	paths := slices.Concat(s.homes, s.view.markedPaths())
	for _, backup := range s.backups {
		paths = append(paths, backup.markedPaths()...)
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		if err := saved.put(path, s.view.locate(path)); err != nil {
			return err
		}
	}
	return nil
}

// LeaveHomes puts the game's home folders under control, for a copy that is to run beside the original.
// It must come before RestoreFiles, which would otherwise take the real ones back.
func (pilotSnapshots) LeaveHomes() {
	s := pilotFiles
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, home := range s.homes {
		delete(s.exempt, home)
	}
	s.homes = nil
}

// RestoreFiles starts a replay that sees what SaveFiles has saved. viewDir is a layer that shows the
// files as they were when the run began, which covers those that were first changed after the saving.
func (pilotSnapshots) RestoreFiles(savedDir, viewDir string, backupDirs []string) error {
	defer pilotUnhook()()
	s := pilotFiles
	s.mu.Lock()
	defer s.mu.Unlock()

	// The former view must have no say in where these folders are.
	s.view = nil
	s.backups = nil
	for _, dir := range backupDirs {
		backup, err := s.openLayer(dir)
		if err != nil {
			return err
		}
		s.backups = append(s.backups, backup)
	}
	saved, err := pilotOpenLayer(savedDir)
	if err != nil {
		return err
	}
	if s.view, err = s.openLayer(viewDir); err != nil {
		return err
	}
	runtime.PilotBeginReplay()
	for _, path := range saved.markedPaths() {
		if slices.Contains(s.homes, path) {
			err = pilotReplaceTree(path, saved.copyPath(path))
		} else {
			err = s.view.put(path, saved.copyPath(path))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// markedPaths returns the paths that have a mark, each folder before what is in it. l may be nil.
func (l *pilotLayer) markedPaths() []string {
	if l == nil {
		return nil
	}
	var paths []string
	for path := range l.marks {
		paths = append(paths, path)
	}
	slices.Sort(paths)
	return paths
}

// put takes a path, with the contents that are at source in place of any that it had.
func (l *pilotLayer) put(path, source string) error {
	if l.holds(path) {
		return pilotReplaceTree(l.copyPath(path), source)
	}
	if err := MkdirAll(filepathlite.Dir(l.copyPath(path)), 0o700); err != nil {
		return err
	}
	if err := pilotReplaceTree(l.copyPath(path), source); err != nil {
		return err
	}
	return l.list(path)
}

// pilotReplaceTree makes to a copy of the file or folder from, or removes it if there is none.
func pilotReplaceTree(to, from string) error {
	if err := RemoveAll(to); err != nil {
		return err
	}
	info, err := Lstat(from)
	if IsNotExist(err) {
		return nil
	}
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return pilotCopyFile(to, from, info)
	}
	entries, err := ReadDir(from)
	if err != nil {
		return err
	}
	if err := Mkdir(to, 0o700); err != nil {
		return err
	}
	for _, entry := range entries {
		if err := pilotReplaceTree(joinPath(to, entry.Name()), joinPath(from, entry.Name())); err != nil {
			return err
		}
	}
	return Chmod(to, info.Mode().Perm()|0o700)
}
