// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package os

import (
	"syscall"
	"time"
)

// Each function here takes the place of the one that it is named after, when the game calls that.

// pilotCall makes a real call on wherever a name is routed to. Its error has the game's name for the file.
func pilotCall(op, name string, follow bool, intent pilotIntent, call func(routed string) error) error {
	defer pilotUnhook()()
	routed, err := pilotFiles.route(name, follow, intent)
	if err == nil && (routed != "" || name == "") {
		err = call(routed)
	}
	return pilotPathError(op, name, err)
}

func pilotPathError(op, name string, err error) error {
	if err == nil {
		return nil
	}
	return &PathError{Op: op, Path: name, Err: underlyingError(err)}
}

func pilotLinkError(op, oldName, newName string, err error) error {
	if err == nil {
		return nil
	}
	return &LinkError{Op: op, Old: oldName, New: newName, Err: underlyingError(err)}
}

// pilotOpenIntent returns what opening a file with these flags may do to it.
func pilotOpenIntent(flag int) pilotIntent {
	switch {
	case flag&O_CREATE != 0 && flag&O_EXCL != 0:
		return pilotToCreateFile
	case flag&O_CREATE != 0:
		return pilotToWriteOrCreate
	case flag&(O_WRONLY|O_RDWR|O_TRUNC|O_APPEND) != 0:
		return pilotToWrite
	default:
		return pilotToRead
	}
}

// pilotHooksOpen reports whether opening a file with these flags is under control.
func pilotHooksOpen(flag int) bool {
	if pilotOpenIntent(flag) == pilotToRead {
		return pilotHooksReads()
	}
	return pilotHooksWrites()
}

func pilotOpenFile(name string, flag int, perm FileMode) (*File, error) {
	return pilotOpen(name, pilotOpenIntent(flag), func(routed string) (*File, error) {
		return OpenFile(routed, flag, perm)
	})
}

func pilotOpenDir(name string) (*File, error) {
	return pilotOpen(name, pilotToRead, openDir)
}

func pilotOpen(name string, intent pilotIntent, open func(string) (*File, error)) (file *File, err error) {
	follow := intent != pilotToCreateFile
	err = pilotCall("open", name, follow, intent, func(routed string) error {
		if file, err = open(routed); err != nil {
			return err
		}
		file.name = name
		file.pilot = pilotFiles.listing(name)
		return nil
	})
	return file, err
}

func pilotStat(name string) (info FileInfo, err error) {
	err = pilotCall("stat", name, true, pilotToRead, func(routed string) error {
		info, err = Stat(routed)
		return err
	})
	return pilotNamed(info, name), err
}

func pilotLstat(name string) (info FileInfo, err error) {
	err = pilotCall("lstat", name, pilotEndsInSeparator(name), pilotToRead, func(routed string) error {
		info, err = Lstat(routed)
		return err
	})
	return pilotNamed(info, name), err
}

func pilotReadlink(name string) (target string, err error) {
	err = pilotCall("readlink", name, pilotEndsInSeparator(name), pilotToRead, func(routed string) error {
		target, err = Readlink(routed)
		return err
	})
	return target, err
}

func pilotChdir(dir string) error {
	return pilotCall("chdir", dir, true, pilotToRead, Chdir)
}

// pilotGetwd returns the working folder, if that is in the layer.
func pilotGetwd() (dir string, inLayer bool) {
	if !pilotHooksReads() {
		return "", false
	}
	// The stock code reports the error.
	dir, _ = syscall.Getwd()
	return pilotFiles.view.pathOfCopy(dir)
}

func pilotMkdir(name string, perm FileMode) error {
	return pilotCall("mkdir", name, false, pilotToCreateFolder, func(routed string) error {
		return Mkdir(routed, perm)
	})
}

func pilotTruncate(name string, size int64) error {
	return pilotCall("truncate", name, true, pilotToWrite, func(routed string) error {
		return Truncate(routed, size)
	})
}

func pilotChmod(name string, mode FileMode) error {
	return pilotCall("chmod", name, true, pilotToSetInfo, func(routed string) error {
		return Chmod(routed, mode)
	})
}

func pilotChown(name string, uid, gid int) error {
	return pilotCall("chown", name, true, pilotToSetInfo, func(routed string) error {
		return Chown(routed, uid, gid)
	})
}

func pilotLchown(name string, uid, gid int) error {
	return pilotCall("lchown", name, false, pilotToSetInfo, func(routed string) error {
		return Lchown(routed, uid, gid)
	})
}

func pilotChtimes(name string, atime, mtime time.Time) error {
	return pilotCall("chtimes", name, true, pilotToSetInfo, func(routed string) error {
		return Chtimes(routed, atime, mtime)
	})
}

func pilotSymlink(target, name string) error {
	err := pilotCall("symlink", name, false, pilotToCreateFile, func(routed string) error {
		return Symlink(target, routed)
	})
	return pilotLinkError("symlink", target, name, err)
}

func pilotRename(oldName, newName string) error {
	return pilotMove("rename", oldName, newName, Rename)
}

func pilotLink(oldName, newName string) error {
	return pilotMove("link", oldName, newName, Link)
}

func pilotMove(op, oldName, newName string, call func(from, to string) error) error {
	defer pilotUnhook()()
	if pilotFiles.view == nil {
		pilotFiles.backUpNames(oldName, newName)
		return call(oldName, newName)
	}
	return pilotLinkError(op, oldName, newName, pilotFiles.move(oldName, newName, call))
}

func pilotRemove(name string) error {
	defer pilotUnhook()()
	if pilotFiles.view != nil {
		return pilotPathError("remove", name, pilotFiles.remove(name))
	}
	// A path that has nothing may be about to get a socket, which no layer can hold.
	if _, err := Lstat(name); err == nil && !pilotHasEntries(name) {
		pilotFiles.backUpNames(name)
	}
	return Remove(name)
}

// pilotHasEntries reports whether a real path is a folder that Remove is bound to refuse.
func pilotHasEntries(name string) bool {
	info, err := Lstat(name)
	if err != nil || !info.IsDir() {
		return false
	}
	entries, _ := ReadDir(name)
	return len(entries) > 0
}

func pilotRemoveAll(name string) error {
	defer pilotUnhook()()
	switch {
	case name == "" || endsWithDot(name):
		// The stock code touches nothing for these.
		return RemoveAll(name)
	case pilotFiles.view != nil:
		return pilotRemoveAllInView(pilotWithoutEndSeparators(name))
	}
	if _, err := Lstat(pilotWithoutEndSeparators(name)); err == nil {
		pilotFiles.backUpNames(name)
	}
	return RemoveAll(name)
}

// pilotHooksTemp reports whether the game is making something new in the system's temporary folder.
// That is left real: it replaces nothing, and is often for C code or another program to open.
func pilotHooksTemp(dir string) bool {
	return pilotHooksWrites() && (dir == "" || dir == TempDir())
}

func pilotCreateTemp(pattern string) (*File, error) {
	defer pilotUnhook()()
	file, err := CreateTemp("", pattern)
	if err == nil {
		pilotExemptTemp(file.Name())
	}
	return file, err
}

func pilotMkdirTemp(pattern string) (string, error) {
	defer pilotUnhook()()
	dir, err := MkdirTemp("", pattern)
	if err == nil {
		pilotExemptTemp(dir)
	}
	return dir, err
}

func pilotExemptTemp(name string) {
	pilotFiles.mu.Lock()
	defer pilotFiles.mu.Unlock()
	// A name that has just been made can be resolved.
	_ = pilotFiles.addExempt(name)
}
