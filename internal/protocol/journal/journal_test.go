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

// A kill may come at any byte.
func TestEveryPrefixReads(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	empty, err := Journal{}.Encode()
	check(t, err)
	check(t, os.WriteFile(path, empty, 0o600))
	w, err := Open(path)
	check(t, err)
	want := []Entry{{Tick: 1, Op: &virtual.Op{Kind: "hold", Ticks: 3}}, {Tick: 4, Real: &Real{Chars: "é\n"}}, {Tick: 9, Clear: true}}
	ends := map[int64]int{}
	for i, e := range want {
		w.Add(e)
		size, err := w.Size()
		check(t, err)
		ends[size] = i + 1
	}
	w.SetTick(12)

	last, _ := w.Size()
	for size, whole := int64(headerSize), 0; size <= last; size++ {
		whole = max(whole, ends[size])
		j, err := Read(path, size)
		check(t, err)
		if j.Tick != 12 || len(j.Entries) != whole || whole > 0 && !reflect.DeepEqual(j.Entries, want[:whole]) {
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
	check(t, w.file.Close())
	w.Add(Entry{Tick: 5, Clear: true})
	if _, err := w.Size(); err == nil {
		t.Error("the loss goes unreported")
	}
}

// A recording must not pass for whole, also once its game is gone.
func TestAJournalOverItsLimitSaysSo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	empty, err := Journal{}.Encode()
	check(t, err)
	check(t, os.WriteFile(path, empty, 0o600))
	w, err := Open(path)
	check(t, err)
	w.size = maxSize - 1
	w.Add(Entry{Tick: 5, Clear: true})
	w.SetTick(9)
	_, live := w.Size()
	_, dead := Read(path, 0)
	for _, err := range []error{live, dead} {
		if err == nil || !strings.Contains(err.Error(), "since tick 5") || !strings.Contains(err.Error(), "256 MiB") {
			t.Errorf("got %v", err)
		}
	}
}
