package hostfiles

import (
	"errors"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/rpc"
)

// location names a file. It has two parts because a page does not know how its owner's system joins paths.
type location struct {
	Root string `json:"root"`
	// Name is valid for an fs.FS at Root.
	Name string `json:"name"`
}

func (f folder) locate(l location) (string, error) {
	return filepath.Abs(filepath.Join(f.resolve(l.Root), filepath.FromSlash(l.Name)))
}

// entry describes a file. It implements fs.FileInfo.
type entry struct {
	// Path is absolute.
	Path     string      `json:"path"`
	Base     string      `json:"base"`
	Bytes    int64       `json:"bytes"`
	FileMode fs.FileMode `json:"mode"`
	Modified time.Time   `json:"modified"`
}

func entryOf(path string, info fs.FileInfo) entry {
	return entry{Path: path, Base: info.Name(), Bytes: info.Size(), FileMode: info.Mode(), Modified: info.ModTime()}
}

func (e entry) Name() string       { return e.Base }
func (e entry) Size() int64        { return e.Bytes }
func (e entry) Mode() fs.FileMode  { return e.FileMode }
func (e entry) ModTime() time.Time { return e.Modified }
func (e entry) IsDir() bool        { return e.FileMode.IsDir() }
func (e entry) Sys() any           { return nil }

var (
	statJob = job[location, entry]{name: "stat", do: stat}
	listJob = job[location, []entry]{name: "list", do: list}
	readJob = job[location, []byte]{name: "read", do: read}
	pngJob  = job[string, *image.RGBA]{name: "read_png", do: readPNG}
)

// Find returns the absolute path of a file or folder that exists. The error does not repeat the path.
func (f Files) Find(path string) (string, error) {
	found, err := statJob.run(f, location{Root: path, Name: "."})
	return found.Path, err
}

// ReadPNG returns the picture in a file. Every error is an *rpc.Error.
func (f Files) ReadPNG(path string) (*image.RGBA, error) { return pngJob.run(f, path) }

func readPNG(from folder, path string) (*image.RGBA, error) {
	picture, err := golden.Read(from.resolve(path))
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	return picture, nil
}

func stat(from folder, l location) (entry, error) {
	path, err := from.locate(l)
	if err != nil {
		return entry{}, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return entry{}, reasonOf(err)
	}
	return entryOf(path, info), nil
}

func list(from folder, l location) ([]entry, error) {
	dir, err := from.locate(l)
	if err != nil {
		return nil, err
	}
	children, err := os.ReadDir(dir)
	if err != nil {
		return nil, reasonOf(err)
	}
	var entries []entry
	for _, child := range children {
		// A child may have gone since the folder was read.
		if info, err := child.Info(); err == nil {
			entries = append(entries, entryOf(filepath.Join(dir, child.Name()), info))
		}
	}
	return entries, nil
}

func read(from folder, l location) ([]byte, error) {
	path, err := from.locate(l)
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, reasonOf(err)
	}
	return data, nil
}

// reasonOf returns an error of package os without its path, in a form that reaches a page.
func reasonOf(err error) *rpc.Error {
	kind := rpc.KindIO
	if errors.Is(err, fs.ErrNotExist) {
		kind = rpc.KindNotFound
	}
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	return rpc.Errorf(kind, "%v", err)
}
