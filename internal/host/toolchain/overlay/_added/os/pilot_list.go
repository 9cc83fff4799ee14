// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package os

import (
	"internal/filepathlite"
	"io"
	"io/fs"
	"slices"
)

// pilotListing is a folder that the game has open, some of whose entries are elsewhere than the rest.
type pilotListing struct {
	// left has the entries that the game has yet to read.
	left []FileInfo
}

// entries lists a folder as the game sees it.
func (s *pilotSandbox) entries(dir string) ([]FileInfo, error) {
	folder, err := Open(s.view.locate(dir))
	if err != nil {
		return nil, err
	}
	defer func() { _ = folder.Close() }()
	names, err := folder.Readdirnames(-1)
	if err != nil {
		return nil, err
	}
	names = append(names, s.view.markedNames[dir]...)
	slices.Sort(names)
	var entries []FileInfo
	for _, name := range slices.Compact(names) {
		info, err := Lstat(s.view.locate(joinPath(dir, name)))
		if err == nil {
			entries = append(entries, info)
		} else if !IsNotExist(err) {
			return nil, err
		}
	}
	return entries, nil
}

// listing returns nil for a name that the system can list by itself.
func (s *pilotSandbox) listing(name string) *pilotListing {
	if s.view == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	dir, err := s.resolve(name, true)
	if err != nil || len(s.view.markedNames[dir]) == 0 {
		return nil
	}
	entries, err := s.entries(dir)
	if err != nil {
		return nil
	}
	return &pilotListing{left: entries}
}

// pilotReaddir takes the place of readdir in the methods that list a folder.
func (f *File) pilotReaddir(n int, mode readdirMode) (names []string, entries []DirEntry, infos []FileInfo, err error) {
	if f.pilot == nil {
		return f.readdir(n, mode)
	}
	left := f.pilot.left
	if n > 0 && len(left) == 0 {
		return nil, nil, nil, io.EOF
	}
	if n <= 0 || n > len(left) {
		n = len(left)
	}
	infos = left[:n:n]
	f.pilot.left = left[n:]
	for _, info := range infos {
		names = append(names, info.Name())
		entries = append(entries, fs.FileInfoToDirEntry(info))
	}
	return names, entries, infos, nil
}

// pilotRemoveAllInView removes entry by entry, as a folder's entries may be in different places.
func pilotRemoveAllInView(name string) error {
	info, err := pilotLstat(name)
	if IsNotExist(err) {
		return nil
	}
	if err != nil {
		return err
	}
	if info.IsDir() {
		folder, err := pilotOpenFile(name, O_RDONLY, 0)
		if err != nil {
			return err
		}
		children, err := folder.Readdirnames(-1)
		_ = folder.Close()
		if err != nil {
			return err
		}
		for _, child := range children {
			if err := pilotRemoveAllInView(joinPath(name, child)); err != nil {
				return err
			}
		}
	}
	return pilotRemove(name)
}

// pilotNamed gives a file's description the name that the game asked for, not that of a link's target.
func pilotNamed(info FileInfo, name string) FileInfo {
	if stat, ok := info.(*fileStat); ok {
		stat.name = filepathlite.Base(name)
	}
	return info
}
