package cache

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func isolate(t *testing.T) {
	t.Setenv(EnvDir, t.TempDir())
	t.Setenv(rundir.EnvDir, t.TempDir())
}

func fill(dir string) error { return os.WriteFile(filepath.Join(dir, "file"), []byte("sound"), 0o600) }

func TestADamagedEntryIsMadeAgain(t *testing.T) {
	isolate(t)
	for name, damage := range map[string]func(entry string) error{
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
	} {
		entry, err := Folder(t.Context(), Agent, "0123456789abcdef", fill)
		check(t, err)
		check(t, damage(entry))
		_, err = Folder(t.Context(), Agent, "0123456789abcdef", fill)
		check(t, err)
		files, _ := os.ReadDir(entry)
		if text, _ := os.ReadFile(filepath.Join(entry, "file")); string(text) != "sound" || len(files) != 1 {
			t.Errorf("%s: it has %v, and %q", name, files, text)
		}
	}
}

func TestTheCacheStaysWithinItsBounds(t *testing.T) {
	isolate(t)
	const day = 24 * time.Hour
	cases := []struct {
		size           int64
		idle           time.Duration
		running, stays bool
	}{
		{1, 40 * day, true, true}, {1, 31 * day, false, false}, {maxSize / 2, 3 * day, false, false},
		{maxSize / 2, 2 * day, false, true}, {maxSize / 4, time.Minute, false, true},
	}
	var paths []string
	for i, c := range cases {
		path, err := Folder(t.Context(), Game, fmt.Sprintf("%016x", i), fill)
		check(t, err)
		check(t, seal{Size: c.size}.write(path))
		check(t, os.Chtimes(path+sealSuffix, time.Time{}, time.Now().Add(-c.idle)))
		if paths = append(paths, path); c.running {
			check(t, rundir.Dir(os.Getenv(rundir.EnvDir)).Save(rundir.Record{PID: 1, Program: filepath.Join(path, "file")}))
		}
	}

	// Nothing goes until the last user is done.
	first, err := Use(t.Context())
	check(t, err)
	last, err := Use(t.Context())
	check(t, err)
	for _, done := range []func(){first, last} {
		_, err := os.Stat(paths[1])
		check(t, err)
		done()
	}
	for i, c := range cases {
		if left, _ := filepath.Glob(paths[i] + "*"); (left != nil) != c.stays {
			t.Errorf("of entry %d there is %v", i, left)
		}
	}
}
