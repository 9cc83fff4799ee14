package watch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

func everything(changes []Change) []Change { return changes }

// newWatcher returns a watcher of no folder, which must have nothing to say.
func newWatcher(t *testing.T) *Watcher {
	t.Helper()
	w, err := NewWatcher(func(text string) { t.Error(text) })
	check(t, err)
	t.Cleanup(w.Close)
	return w
}

// changesSoFar returns the names of all that has changed. Events come in order, so it writes a file and waits for that.
func changesSoFar(t *testing.T, w *Watcher) []string {
	t.Helper()
	const last = "last.go"
	check(t, os.Mkdir(last, 0o700))
	check(t, os.Remove(last))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var changes []Change
	for !slices.Contains(Names(changes), last) {
		more, err := w.Await(ctx, everything)
		check(t, err)
		changes = Merge(changes, more)
	}
	return slices.DeleteFunc(Names(changes), func(name string) bool { return name == last })
}

func wantChanges(t *testing.T, w *Watcher, want ...string) {
	t.Helper()
	if got := changesSoFar(t, w); !slices.Equal(got, want) {
		t.Errorf("got the changes %q, want %q", got, want)
	}
}

func TestASaveByRenameIsSeenEachTime(t *testing.T) {
	enterFolder(t, "a/main.go")
	w := newWatcher(t)
	w.AddFile("a/main.go")
	w.AddFile("last.go")
	for range 2 {
		write(t, "a/.tmp")
		check(t, os.Rename("a/.tmp", "a/main.go"))
		wantChanges(t, w, "a/.tmp", "a/main.go")
	}
}

func TestFoldersAreFollowedAsTheyComeAndGo(t *testing.T) {
	enterFolder(t)
	w := newWatcher(t)
	w.AddTree(".")
	write(t, "levels/deep/1.txt")
	write(t, ".git/index")
	write(t, "ebipilot-results/a.failed/screen.png")
	wantChanges(t, w, "levels/deep/1.txt")

	check(t, os.Rename("levels", "maps"))
	wantChanges(t, w, "levels", "maps/deep/1.txt")
	write(t, "maps/deep/2.txt")
	wantChanges(t, w, "maps/deep/2.txt")

	check(t, os.RemoveAll("maps"))
	write(t, "maps/deep/3.txt")
	changesSoFar(t, w)
	write(t, "maps/deep/4.txt")
	wantChanges(t, w, "maps/deep/4.txt")
}

func TestALinkedFileIsWatchedWhereItReallyIs(t *testing.T) {
	enterFolder(t, ".shared/hero.png")
	check(t, os.Symlink(".shared", "assets"))
	w := newWatcher(t)
	w.AddTree(".")
	w.AddFile("assets/hero.png")
	write(t, "assets/hero.png")
	wantChanges(t, w, ".shared/hero.png")
}

func TestTouchIsAChangeAndChmodIsNot(t *testing.T) {
	enterFolder(t, "touched", "opened")
	old := time.Now().Add(-time.Hour)
	check(t, os.Chtimes("opened", old, old))
	w := newWatcher(t)
	w.AddTree(".")
	check(t, os.Chmod("opened", 0o644))
	check(t, os.Chtimes("touched", time.Now(), time.Now()))
	wantChanges(t, w, "touched")
}

func TestLostEventsAreMadeUpFor(t *testing.T) {
	enterFolder(t, "old")
	old := time.Now().Add(-time.Hour)
	check(t, os.Chtimes("old", old, old))
	w := newWatcher(t)
	// The system tells of nothing in this folder.
	w.folders[RealPath(".")] = true
	write(t, "saved")
	write(t, "folder/saved")
	w.noteOverflow()
	changes, err := w.Await(t.Context(), everything)
	check(t, err)
	want := []string{"folder/saved", "saved"}
	if got := Names(changes); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func (w *Watcher) pretendWrite(name string) {
	w.note(fsnotify.Event{Name: RealPath(name), Op: fsnotify.Write})
}

func TestABurstIsOneChangeThoughAnotherFileNeverRests(t *testing.T) {
	enterFolder(t)
	w := newWatcher(t)
	burst := []string{"b.go", "c.go"}
	w.pretendWrite("a.go")
	changes, err := w.Await(t.Context(), func(changes []Change) []Change {
		w.pretendWrite("game.log")
		if len(burst) > 0 {
			w.pretendWrite(burst[0])
			burst = burst[1:]
		}
		return slices.DeleteFunc(changes, func(c Change) bool { return filepath.Ext(c.Path) == ".log" })
	})
	check(t, err)
	want := []string{"a.go", "b.go", "c.go"}
	if got := Names(changes); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFileThatEveryRunWritesStartsOnlyAFew(t *testing.T) {
	enterFolder(t)
	w := newWatcher(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var said []string
	w.say = func(text string) {
		said = append(said, text)
		cancel()
	}
	runs := 0
	for ; runs <= maxEchoes; runs++ {
		w.pretendWrite("save.db")
		if _, err := w.Await(ctx, everything); errors.Is(err, context.Canceled) {
			break
		}
	}
	if runs != maxEchoes || len(said) != 1 || !strings.Contains(said[0], "save.db") {
		t.Errorf("there were %d runs, and it said %q", runs, said)
	}

	w.pretendWrite("main.go")
	_, err := w.Await(t.Context(), everything)
	check(t, err)
}
