package cache

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

const testKey = "0123456789abcdef"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// isolate gives a test a cache and a runtime folder of its own.
func isolate(t *testing.T) {
	t.Setenv(EnvDir, t.TempDir())
	t.Setenv(rundir.EnvDir, t.TempDir())
}

func fill(dir string) error {
	return os.WriteFile(filepath.Join(dir, "file"), []byte("right"), 0o600)
}

func TestADamagedEntryIsMadeAgain(t *testing.T) {
	isolate(t)
	damages := map[string]func(entry string) error{
		"changed": func(entry string) error {
			file := filepath.Join(entry, "file")
			check(t, os.WriteFile(file, []byte("wrong"), 0o600))
			return os.Chtimes(file, time.Time{}, time.Unix(1, 0))
		},
		"added to": func(entry string) error { return os.WriteFile(filepath.Join(entry, "more"), nil, 0o600) },
		"emptied":  func(entry string) error { return os.Remove(filepath.Join(entry, "file")) },
		"gone":     os.RemoveAll,
		"a file": func(entry string) error {
			check(t, os.RemoveAll(entry))
			return os.WriteFile(entry, nil, 0o600)
		},
	}
	for name, damage := range damages {
		entry, err := Folder(t.Context(), Agent, testKey, fill)
		check(t, err)
		check(t, damage(entry))
		_, err = Folder(t.Context(), Agent, testKey, fill)
		check(t, err)
		files, err := os.ReadDir(entry)
		check(t, err)
		text := readText(t, filepath.Join(entry, "file"))
		if text != "right" || len(files) != 1 {
			t.Errorf("%s: the entry has %v, and %q", name, files, text)
		}
	}
}

func TestTheCacheStaysWithinItsBounds(t *testing.T) {
	isolate(t)
	const day = 24 * time.Hour
	entries := []struct {
		size     int64
		idle     time.Duration
		onRecord bool
		stays    bool
	}{
		{size: 1, idle: 40 * day, onRecord: true, stays: true},
		{size: 1, idle: 31 * day},
		{size: maxSize / 2, idle: 3 * day},
		{size: maxSize / 2, idle: 2 * day, stays: true},
		{size: maxSize / 4, idle: time.Minute, stays: true},
	}
	var paths []string
	for i, e := range entries {
		path, err := Folder(t.Context(), Game, fmt.Sprintf("%016x", i), fill)
		check(t, err)
		paths = append(paths, path)
		check(t, seal{Size: e.size}.write(path))
		check(t, os.Chtimes(path+sealSuffix, time.Time{}, time.Now().Add(-e.idle)))
		if e.onRecord {
			record := rundir.Record{PID: 1, Program: filepath.Join(path, "file")}
			check(t, rundir.Dir(os.Getenv(rundir.EnvDir)).Save(record))
		}
	}

	// Nothing is removed until the last user is done.
	firstDone, err := Use(t.Context())
	check(t, err)
	lastDone, err := Use(t.Context())
	check(t, err)
	for _, done := range []func(){firstDone, lastDone} {
		_, err := os.Stat(paths[1])
		check(t, err)
		done()
	}
	for i, e := range entries {
		left, err := filepath.Glob(paths[i] + "*")
		check(t, err)
		if stayed := len(left) > 0; stayed != e.stays {
			t.Errorf("of entry %d there is %v", i, left)
		}
	}
}
