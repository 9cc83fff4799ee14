// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package os

import (
	"internal/filepathlite"
	"internal/stringslite"
	"syscall"
)

// pilotMaxLinks is how many links one name may lead through, as on Linux.
const pilotMaxLinks = 40

// resolve turns a name into the absolute path, free of links, that it has among the files that the
// game sees. The last element need not exist, and is followed only if follow is set.
func (s *pilotSandbox) resolve(name string, follow bool) (string, error) {
	if name == "" {
		return "", syscall.ENOENT
	}
	workDir := ""
	if !filepathlite.IsAbs(name) {
		var err error
		if workDir, err = s.workDir(); err != nil {
			return "", err
		}
	}
	path, rest := pilotStartOf(name, workDir)
	links := 0
	for rest != "" {
		var element string
		var isFolder bool
		element, rest, isFolder = pilotCutElement(rest)
		parent := path
		path = filepathlite.Clean(joinPath(parent, element))
		if pilotNearestMark(s.exempt, path) && !pilotHasDotDot(rest) {
			// The links in /dev and /proc do not lead to what they name.
			return filepathlite.Clean(joinPath(path, rest)), nil
		}
		if rest == "" && !follow {
			break
		}
		info, err := Lstat(s.view.locate(path))
		switch {
		case IsNotExist(err) && rest == "":
			return path, nil
		case err != nil:
			return "", underlyingError(err)
		case info.Mode().Type() == ModeSymlink:
			links++
			if links > pilotMaxLinks {
				return "", syscall.ELOOP
			}
			target, err := Readlink(s.view.locate(path))
			if err != nil {
				return "", underlyingError(err)
			}
			if isFolder {
				target = joinPath(target, rest)
			}
			path, rest = pilotStartOf(target, parent)
		case isFolder && !info.IsDir():
			return "", syscall.ENOTDIR
		}
	}
	return path, nil
}

// workDir returns the working folder as the game sees it.
func (s *pilotSandbox) workDir() (string, error) {
	dir, err := syscall.Getwd()
	if path, inLayer := s.view.pathOfCopy(dir); inLayer {
		return path, nil
	}
	return dir, err
}

// pilotStartOf splits a name into the folder that it starts from and the way from there. A
// relative name starts from dir.
func pilotStartOf(name, dir string) (start, rest string) {
	volume := filepathlite.VolumeName(name)
	rest = name[len(volume):]
	if rest == "" || !IsPathSeparator(rest[0]) {
		return dir, rest
	}
	if volume == "" {
		volume = filepathlite.VolumeName(dir)
	}
	return volume + string(PathSeparator), pilotTrimSeparators(rest)
}

// pilotCutElement cuts a relative name at its first separator, if it has one.
func pilotCutElement(name string) (element, rest string, found bool) {
	for i := range len(name) {
		if IsPathSeparator(name[i]) {
			return name[:i], pilotTrimSeparators(name[i:]), true
		}
	}
	return name, "", false
}

// pilotEndsInSeparator reports whether a name can only be a folder's.
func pilotEndsInSeparator(name string) bool {
	return name != "" && IsPathSeparator(name[len(name)-1])
}

func pilotWithoutEndSeparators(name string) string {
	for len(name) > 1 && pilotEndsInSeparator(name) {
		name = name[:len(name)-1]
	}
	return name
}

func pilotTrimSeparators(name string) string {
	for name != "" && IsPathSeparator(name[0]) {
		name = name[1:]
	}
	return name
}

func pilotHasDotDot(name string) bool {
	for name != "" {
		var element string
		element, name, _ = pilotCutElement(name)
		if element == ".." {
			return true
		}
	}
	return false
}

// pilotWithin reports whether a clean path is a folder or lies inside it.
func pilotWithin(path, dir string) bool {
	return path == dir || stringslite.HasPrefix(path, joinPath(dir, ""))
}
