package renderqueue

import (
	"errors"
	"io"
)

// backlogFile is where a backlog keeps its work. *os.File implements it.
type backlogFile interface {
	io.ReaderAt
	io.WriterAt
	io.Closer
	Truncate(size int64) error
}

const (
	// chunkSize is by how much a memoryFile grows, so that it never has to be copied.
	chunkSize = 1 << 20
	// maxMemoryFile is an eighth of what a wasm program can address.
	maxMemoryFile = 512 << 20
)

var errMemoryFileFull = errors.New("the backlog has used up its memory")

// memoryFile is the backlogFile of a game that has no files. Only what has been written may be read.
type memoryFile struct{ chunks [][]byte }

func (f *memoryFile) WriteAt(data []byte, offset int64) (int, error) {
	end := offset + int64(len(data))
	if end > maxMemoryFile {
		return 0, errMemoryFileFull
	}
	for int64(len(f.chunks))*chunkSize < end {
		f.chunks = append(f.chunks, make([]byte, chunkSize))
	}
	for done := 0; done < len(data); {
		done += copy(f.from(offset+int64(done)), data[done:])
	}
	return len(data), nil
}

func (f *memoryFile) ReadAt(data []byte, offset int64) (int, error) {
	for done := 0; done < len(data); {
		done += copy(data[done:], f.from(offset+int64(done)))
	}
	return len(data), nil
}

// from returns the rest of the chunk that an offset is in.
func (f *memoryFile) from(offset int64) []byte { return f.chunks[offset/chunkSize][offset%chunkSize:] }

func (f *memoryFile) Truncate(size int64) error {
	needed := (size + chunkSize - 1) / chunkSize
	clear(f.chunks[needed:])
	f.chunks = f.chunks[:needed]
	return nil
}

func (f *memoryFile) Close() error { return f.Truncate(0) }
