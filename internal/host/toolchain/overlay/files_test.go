package overlay

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
)

var fileSeeds = flag.Int64("file-seeds", 20, "how many runs of random file calls to try")

// fileRuns plays one seed's random calls of package os, in one folder.
type fileRuns struct {
	t     *testing.T
	guest guest
	seed  int64
	dir   string
}

// fill gives the folder the files that every first run starts with.
func (r fileRuns) fill() {
	old := time.Date(2005, 1, 1, 0, 0, 0, 0, time.UTC)
	check(r.t, os.RemoveAll(r.dir))
	check(r.t, os.MkdirAll(filepath.Join(r.dir, "dir", "sub"), 0o700))
	for _, name := range []string{"a", "dir/a", "dir/sub/a"} {
		path := filepath.Join(r.dir, name)
		check(r.t, errors.Join(os.WriteFile(path, []byte("old "+name), 0o640), os.Chtimes(path, old, old)))
	}
	check(r.t, os.Symlink("dir", filepath.Join(r.dir, "link")))
}

// realFiles describes all that is really in the folder.
func (r fileRuns) realFiles() string {
	var text strings.Builder
	check(r.t, filepath.WalkDir(r.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		// Each of these two fails for the other's kind of file.
		contents, _ := os.ReadFile(path)
		target, _ := os.Readlink(path)
		fmt.Fprintf(&text, "%s %v %t %q %q\n", path, info.Mode(), info.ModTime().Year() < 2010, contents, target)
		return nil
	}))
	return text.String()
}

// play takes the layers to see and to back up to, either of which may be empty. With neither, the
// files are not under control.
func (r fileRuns) play(view, backup string, replayed int) string {
	settings := handoff.Determinism{Seed: r.seed, Random: true, Files: view+backup != ""}
	return r.guest.playIn(r.t, r.dir, "files",
		handoff.EnvDeterminism+"="+settings.Variable(false),
		handoff.EnvView+"="+view,
		handoff.EnvBackups+"="+backup,
		fmt.Sprint("REPLAYED=", replayed),
	)
}

func (r fileRuns) copyOf(layer string) string {
	copied := filepath.Join(r.t.TempDir(), "view")
	check(r.t, exec.Command("cp", "-a", layer, copied).Run())
	return copied
}

// wantSame reports the first line that differs.
func (r fileRuns) wantSame(what, got, want string) {
	r.t.Helper()
	gotLines := strings.Split(got+"the end", "\n")
	for i, line := range strings.Split(want+"the end", "\n") {
		if gotLines[i] != line {
			r.t.Fatalf("%s: got\n%s\nwant\n%s", what, gotLines[i], line)
		}
	}
}

// The system itself is the model: a game must learn the same from every call wherever its files go.
func (g guest) testRandomFileCalls(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "game")
	for seed := range *fileSeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			fileRuns{t: t, guest: g, seed: seed, dir: dir}.playInEveryWay()
		})
	}
}

func (r fileRuns) playInEveryWay() {
	r.fill()
	before := r.realFiles()
	results := r.play("", "", 0)
	after := r.realFiles()

	r.fill()
	r.wantSame("in a sandbox", r.play(r.t.TempDir(), "", 0), results)
	r.wantSame("the files after a sandbox", r.realFiles(), before)

	backup := r.t.TempDir()
	r.wantSame("in a first run", r.play("", backup, 0), results)
	r.wantSame("the files after a first run", r.realFiles(), after)
	r.wantSame("in a replay", r.play(r.copyOf(backup), backup, -1), results)
	r.wantSame("the files after a replay", r.realFiles(), after)

	save := filepath.Join(r.dir, "saves", "slot", "last")
	check(r.t, os.RemoveAll(filepath.Join(r.dir, "saves")))
	r.wantSame("playing on after a replay", r.play(r.copyOf(backup), backup, int(r.seed%100)), results)
	if saved, err := os.ReadFile(save); string(saved) != "saved" {
		r.t.Fatalf("what was saved after the replay is not real: %q, %v", saved, err)
	}
	r.wantSame("in a replay after that", r.play(r.copyOf(backup), "", 0), results)
}

func (g guest) testTemporaryFiles(t *testing.T) {
	temp := t.TempDir()
	library := g.playIn(t, "", "temp",
		handoff.EnvDeterminism+"="+handoff.Determinism{Files: true}.Variable(false),
		handoff.EnvView+"="+t.TempDir(),
		"TMPDIR="+temp,
	)
	if _, err := os.Stat(library); err != nil {
		t.Errorf("a file in a new temporary folder is not real: %v", err)
	}
	if _, err := os.Stat(filepath.Join(temp, "save")); err == nil {
		t.Error("a file with a fixed name in the temporary folder is real")
	}
}
