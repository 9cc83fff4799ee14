package hostfiles

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/rpc"
)

// WorkingFolder returns the files under the folder that the game runs in. Two results are equal.
func (f Files) WorkingFolder() fs.FS {
	if f.Owner == nil {
		return os.DirFS(".")
	}
	return tree{files: f, root: "."}
}

// Dropped returns some files and folders as the engine gives dropped ones to a game: side by side in
// one folder. The paths are absolute.
func (f Files) Dropped(paths []string) fs.FS { return &dropped{files: f, paths: paths} }

// tree is the files under a folder, read by jobs.
type tree struct {
	files Files
	root  string
}

func (t tree) Stat(name string) (fs.FileInfo, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrInvalid}
	}
	info, err := statJob.run(t.files, location{Root: t.root, Name: name})
	if err != nil {
		return nil, pathError("stat", name, err)
	}
	return info, nil
}

func (t tree) Open(name string) (fs.File, error) {
	info, err := t.Stat(name)
	if err != nil {
		return nil, err
	}
	at := location{Root: t.root, Name: name}
	if info.IsDir() {
		children, err := listJob.run(t.files, at)
		if err != nil {
			return nil, pathError("open", name, err)
		}
		return &openFolder{info: info, unread: children}, nil
	}
	data, err := readJob.run(t.files, at)
	if err != nil {
		return nil, pathError("open", name, err)
	}
	return openFile{Reader: bytes.NewReader(data), info: info}, nil
}

func pathError(op, name string, err error) *fs.PathError {
	if rpc.AsError(err, rpc.KindIO).Kind == rpc.KindNotFound {
		err = fs.ErrNotExist
	}
	return &fs.PathError{Op: op, Path: name, Err: err}
}

// dropped is a folder that has the file at each of some paths.
type dropped struct {
	files Files
	paths []string
}

func (d *dropped) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	entries := d.entries()
	if name == "." {
		return &openFolder{info: entry{Base: ".", FileMode: fs.ModeDir | 0o555}, unread: entries}, nil
	}
	first, rest, isNested := strings.Cut(name, "/")
	i := slices.IndexFunc(entries, func(e entry) bool { return e.Base == first })
	if i < 0 {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	if !isNested {
		rest = "."
	}
	return tree{files: d.files, root: entries[i].Path}.Open(rest)
}

// entries describes the paths that still exist, by name.
func (d *dropped) entries() []entry {
	var entries []entry
	for _, path := range d.paths {
		if found, err := statJob.run(d.files, location{Root: path, Name: "."}); err == nil {
			entries = append(entries, found)
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.Base, b.Base) })
	return entries
}

// openFile has been read whole.
type openFile struct {
	*bytes.Reader
	info fs.FileInfo
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.info, nil }

func (openFile) Close() error { return nil }

// openFolder implements fs.ReadDirFile.
type openFolder struct {
	info   fs.FileInfo
	unread []entry
}

func (f *openFolder) Stat() (fs.FileInfo, error) { return f.info, nil }

func (*openFolder) Close() error { return nil }

func (f *openFolder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.info.Name(), Err: fs.ErrInvalid}
}

func (f *openFolder) ReadDir(limit int) ([]fs.DirEntry, error) {
	count := len(f.unread)
	if limit > 0 && count == 0 {
		return nil, io.EOF
	}
	if limit > 0 {
		count = min(count, limit)
	}
	entries := make([]fs.DirEntry, count)
	for i := range entries {
		entries[i] = fs.FileInfoToDirEntry(f.unread[i])
	}
	f.unread = f.unread[count:]
	return entries, nil
}
