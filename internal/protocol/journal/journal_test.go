package journal

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// openEmpty makes the file of a game that has nothing to replay, and opens it.
func openEmpty(t *testing.T) (w *Writer, path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "journal")
	empty, err := Journal{}.Encode()
	check(t, err)
	check(t, os.WriteFile(path, empty, 0o600))
	w, err = Open(path)
	check(t, err)
	t.Cleanup(w.Close)
	return w, path
}

// A kill may come at any byte.
func TestEveryPrefixReads(t *testing.T) {
	w, path := openEmpty(t)
	entries := []Entry{
		{Tick: 1, Op: &virtual.Op{Kind: "hold", Ticks: 3}},
		{Tick: 4, Real: &Real{Chars: "é\n"}},
		{Tick: 9, Clear: true},
	}
	// ends has the size of the file after each entry.
	var ends []int64
	for _, entry := range entries {
		w.Add(entry)
		size, err := w.Size()
		check(t, err)
		ends = append(ends, size)
	}
	w.SetTick(12)

	var want []Entry
	for size := int64(headerSize); size <= ends[len(ends)-1]; size++ {
		if size == ends[len(want)] {
			want = entries[:len(want)+1]
		}
		j, err := Read(path, size)
		check(t, err)
		if j.Tick != 12 || !reflect.DeepEqual(j.Entries, want) {
			t.Fatalf("the first %d bytes give %+v", size, j)
		}
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	check(t, os.WriteFile(path, make([]byte, headerSize), 0o600))
	if _, err := Read(path, 0); err == nil {
		t.Error("a file of zeros reads as a journal")
	}
	w, err := Open(path)
	check(t, err)
	defer w.Close()
	check(t, w.store.(*fileStore).file.Close())
	w.Add(Entry{Tick: 5, Clear: true})
	if _, err := w.Size(); err == nil {
		t.Error("the loss goes unreported")
	}
}

// A journal that lacks entries must not pass for a whole one, even once its game is gone.
func TestAJournalOverItsLimitSaysSo(t *testing.T) {
	w, path := openEmpty(t)
	w.size = maxSize - 1
	w.Add(Entry{Tick: 5, Clear: true})
	w.SetTick(9)
	_, writerErr := w.Size()
	_, readerErr := Read(path, 0)
	for _, err := range []error{writerErr, readerErr} {
		if err == nil || !strings.Contains(err.Error(), "since tick 5") || !strings.Contains(err.Error(), "256 MiB") {
			t.Errorf("got %v", err)
		}
	}
}
