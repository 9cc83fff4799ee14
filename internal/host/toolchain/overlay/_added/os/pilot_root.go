// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package os

import "internal/filepathlite"

// A Root reaches its files through a descriptor, which can lead only to the real folder or only
// to the layer's. So the game's calls of its methods are made with whole paths instead.

func pilotOpenRoot(name string) (root *Root, err error) {
	err = pilotCall("open", name, true, pilotToRead, func(routed string) error {
		if root, err = OpenRoot(routed); err != nil {
			return err
		}
		root.root.name = name
		root.root.pilotPath, err = pilotResolve(name, true)
		return err
	})
	return root, err
}

func pilotResolve(name string, follow bool) (string, error) {
	defer pilotUnhook()()
	pilotFiles.mu.Lock()
	defer pilotFiles.mu.Unlock()
	return pilotFiles.resolve(name, follow)
}

// pilotKnown reports whether the game has opened the root with its files under control.
func (r *Root) pilotKnown() bool { return r.root.pilotPath != "" }

// pilotJoin returns the whole path of a name, and refuses one that leads out of the root.
func (r *Root) pilotJoin(name string, follow bool) (string, error) {
	if name == "" {
		return "", ErrNotExist
	}
	if !filepathlite.IsLocal(name) {
		return "", errPathEscapes
	}
	whole := joinPath(r.root.pilotPath, name)
	// MkdirAll may be given a path of which only the start exists.
	start := whole
	path, err := pilotResolve(start, follow)
	for IsNotExist(err) && start != r.root.pilotPath {
		start = filepathlite.Dir(start)
		path, err = pilotResolve(start, true)
	}
	if err == nil && !pilotWithin(path, r.root.pilotPath) {
		err = errPathEscapes
	}
	return whole, err
}

// pilotGet calls one of this package's functions on a name in a root.
func pilotGet[T any](r *Root, op, name string, follow bool, call func(path string) (T, error)) (result T, err error) {
	path, err := r.pilotJoin(name, follow)
	if err == nil {
		result, err = call(path)
	}
	return result, pilotPathError(op, name, err)
}

// pilotDo is pilotGet for a function that returns only an error.
func (r *Root) pilotDo(op, name string, follow bool, call func(path string) error) error {
	path, err := r.pilotJoin(name, follow)
	if err == nil {
		err = call(path)
	}
	return pilotPathError(op, name, err)
}

func (r *Root) pilotOpenFile(name string, flag int, perm FileMode) (*File, error) {
	follow := pilotOpenIntent(flag) != pilotToCreateFile
	file, err := pilotGet(r, "openat", name, follow, func(path string) (*File, error) {
		return OpenFile(path, flag, perm)
	})
	if err == nil {
		file.name = joinPath(r.Name(), name)
	}
	return file, err
}

func (r *Root) pilotOpenRoot(name string) (*Root, error) {
	root, err := pilotGet(r, "openat", name, true, OpenRoot)
	if err == nil {
		root.root.name = joinPath(r.Name(), name)
	}
	return root, err
}

func (r *Root) pilotMove(op, oldName, newName string, call func(from, to string) error) error {
	err := r.pilotDo(op, oldName, false, func(from string) error {
		return r.pilotDo(op, newName, false, func(to string) error { return call(from, to) })
	})
	return pilotLinkError(op, oldName, newName, err)
}

func (r *Root) pilotSymlink(target, name string) error {
	err := r.pilotDo("symlinkat", name, false, func(path string) error { return Symlink(target, path) })
	return pilotLinkError("symlinkat", target, name, err)
}
