package cache

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// seal says what an entry held when it was made. It is stored in a file beside the entry, whose
// modification time is that of the entry's last use. A seal that cannot be read counts as broken.
type seal struct {
	// Times is a checksum of the files' names, sizes and times, which are quick to read.
	Times uint32
	// Contents is a checksum of the files' names, sizes and contents.
	Contents uint32
	// Size is the total size of the files, in bytes.
	Size int64
}

// scanDepth says how much of a folder scan reads.
type scanDepth int

const (
	metadataOnly scanDepth = iota // The seal's Contents is of no use.
	withContents
)

// scan returns the seal that a folder would get now.
func scan(dir string, depth scanDepth) (seal, error) {
	var size int64
	times := crc32.NewIEEE()
	contents := crc32.NewIEEE()
	err := filepath.WalkDir(dir, func(path string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		info, err := file.Info()
		if err != nil {
			return err
		}
		size += info.Size()
		const typeAndExecutableBits = fs.ModeType | 0o100
		header := fmt.Sprintln(path[len(dir):], info.Size(), info.Mode()&typeAndExecutableBits)
		// Writing to a hash cannot fail.
		_, _ = fmt.Fprint(times, header, info.ModTime().UnixNano())
		_, _ = io.WriteString(contents, header)
		if depth == metadataOnly || !file.Type().IsRegular() {
			return nil
		}
		return copyFileTo(contents, path)
	})
	return seal{Times: times.Sum32(), Contents: contents.Sum32(), Size: size}, err
}

func readSeal(entry string) (s seal, ok bool) {
	data, err := os.ReadFile(entry + sealSuffix)
	if err != nil {
		return seal{}, false
	}
	if err := json.Unmarshal(data, &s); err != nil {
		return seal{}, false
	}
	return s, true
}

func (s seal) write(entry string) error {
	data, _ := json.Marshal(s) // Numbers always encode.
	return disk.WriteAtomic(entry+sealSuffix, data, 0o644)
}

// writeSeal notes what a new entry holds. The caller must hold the entry's lock.
func writeSeal(entry string) error {
	current, err := scan(entry, withContents)
	if err != nil {
		return err
	}
	grown.Store(true)
	return current.write(entry)
}

// intact reports whether an entry holds what it did when it was sealed. If so, that counts as a use of the entry.
func intact(entry string) bool {
	sealed, ok := readSeal(entry)
	if !ok {
		return false
	}
	current, err := scan(entry, metadataOnly)
	if err != nil {
		return false
	}
	if current.Times == sealed.Times {
		return touch(entry)
	}
	// Other times need not mean damage. A copy of the cache, as CI restores it, has other
	// times, and the go command sets the time of a program that it finds up to date.
	current, err = scan(entry, withContents)
	if err != nil || current.Contents != sealed.Contents {
		return false
	}
	_ = current.write(entry) // The new seal only makes the next check quicker.
	return true
}

// touch notes a use of an entry, and reports whether the entry has a seal.
func touch(entry string) bool {
	now := time.Now()
	err := os.Chtimes(entry+sealSuffix, now, now)
	return !os.IsNotExist(err)
}
