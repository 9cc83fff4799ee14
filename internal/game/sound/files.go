package sound

import (
	"hash/crc32"
	"io/fs"

	"github.com/ebipilot/ebipilot/internal/game/assets"
)

var extensions = []string{".wav", ".ogg", ".oga", ".mp3", ".flac", ".opus", ".qoa", ".pcm", ".raw"}

// files finds the sound file that has some bytes, which works however the game read the file.
type files struct {
	listed map[fs.FS]bool
	// all has the path of every sound file.
	all []string
	// unread has the files by their sizes, until those are asked for.
	unread map[int64][]file
	// sizes has the size of every file, which saves summing bytes that no file can have.
	sizes map[int64]bool
	names map[checksum]string
}

type file struct {
	tree fs.FS
	name string
}

func newFiles() files {
	return files{
		listed: map[fs.FS]bool{},
		unread: map[int64][]file{},
		sizes:  map[int64]bool{},
		names:  map[checksum]string{},
	}
}

// add lists the sound files of a tree, unless it has done so before.
func (f *files) add(tree fs.FS) {
	if f.listed[tree] {
		return
	}
	f.listed[tree] = true
	for _, name := range assets.Files(tree, extensions) {
		if info, err := fs.Stat(tree, name); err == nil {
			f.all = append(f.all, name)
			f.sizes[info.Size()] = true
			f.unread[info.Size()] = append(f.unread[info.Size()], file{tree: tree, name: name})
		}
	}
}

// nameOf returns the path of the first file that has some contents, or "".
func (f *files) nameOf(contents []byte) string {
	size := int64(len(contents))
	if !f.sizes[size] {
		return ""
	}
	for _, candidate := range f.unread[size] {
		data, err := fs.ReadFile(candidate.tree, candidate.name)
		if sum := checksumOf(data); err == nil && f.names[sum] == "" {
			f.names[sum] = candidate.name
		}
	}
	delete(f.unread, size)
	return f.names[checksumOf(contents)]
}

type checksum struct {
	size int
	sum  uint32
}

func checksumOf(data []byte) checksum {
	return checksum{size: len(data), sum: crc32.ChecksumIEEE(data)}
}
