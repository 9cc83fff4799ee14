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

// seal says what an entry held when it was made. It is a file beside the entry,
// whose time is that of the last use. One that cannot be read counts as broken.
type seal struct {
	// Times covers the files' names, sizes and times, which are quick to read, and Contents what is in them.
	Times, Contents uint32
	Size            int64
}

// survey returns the seal that a folder would get, less its Contents unless deep is set.
func survey(dir string, deep bool) (s seal, err error) {
	times, contents := crc32.NewIEEE(), crc32.NewIEEE()
	err = filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		info, err := d.Info()
		if err != nil {
			return err
		}
		s.Size += info.Size()
		about := fmt.Sprintln(path[len(dir):], info.Size(), info.Mode()&(fs.ModeType|0o100))
		_, _ = fmt.Fprint(times, about, info.ModTime().UnixNano()) // A hash takes anything.
		if _, _ = io.WriteString(contents, about); !deep || !d.Type().IsRegular() {
			return nil
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		_, err = io.Copy(contents, file)
		return err
	})
	s.Times, s.Contents = times.Sum32(), contents.Sum32()
	return s, err
}

func readSeal(entry string) (s seal, ok bool) {
	data, err := os.ReadFile(entry + sealSuffix)
	return s, err == nil && json.Unmarshal(data, &s) == nil
}

func (s seal) write(entry string) error {
	data, _ := json.Marshal(s) // Numbers always encode.
	return disk.WriteAtomic(entry+sealSuffix, data, 0o644)
}

// Seal notes what an entry holds now. The caller must have its Lock.
func Seal(entry string) error {
	now, err := survey(entry, true)
	if err != nil {
		return err
	}
	if was, ok := readSeal(entry); !ok || was.Contents != now.Contents {
		grown.Store(true)
	}
	return now.write(entry)
}

// Intact reports whether an entry holds what it did when it was sealed, and counts as a use of it.
func Intact(entry string) bool {
	was, sealed := readSeal(entry)
	now, err := survey(entry, false)
	if !sealed || err != nil {
		return false
	}
	if now.Times == was.Times {
		return touch(entry)
	}
	// A copy of the cache, as CI restores it, has other times.
	if now, err = survey(entry, true); err != nil || now.Contents != was.Contents {
		return false
	}
	_ = now.write(entry) // That only saves time.
	return true
}

// touch notes a use of an entry, and reports whether it has been sealed.
func touch(entry string) bool {
	now := time.Now()
	return !os.IsNotExist(os.Chtimes(entry+sealSuffix, now, now))
}
