package renderqueue

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"testing"
)

func TestAMemoryFileHoldsWhatASliceWould(t *testing.T) {
	source := rand.NewChaCha8([32]byte{1})
	random := rand.New(source)
	var file memoryFile
	var want []byte
	for range 60 {
		data := make([]byte, random.IntN(chunkSize*3/2))
		_, _ = source.Read(data) // This never fails.
		kept := random.IntN(len(want) + 1)
		want = append(want[:kept], data...)
		if err := file.Truncate(int64(kept)); err != nil {
			t.Fatal(err)
		}
		if _, err := file.WriteAt(data, int64(kept)); err != nil {
			t.Fatal(err)
		}

		start := random.IntN(len(want) + 1)
		got := make([]byte, len(want)-start)
		if _, err := file.ReadAt(got, int64(start)); err != nil || !bytes.Equal(got, want[start:]) {
			t.Fatalf("the %d bytes from %d differ, with %v", len(got), start, err)
		}
	}
}

func TestAMemoryFileHasALimit(t *testing.T) {
	var file memoryFile
	if _, err := file.WriteAt([]byte{1}, maxMemoryFile); !errors.Is(err, errMemoryFileFull) || len(file.chunks) > 0 {
		t.Errorf("got %v, and %d chunks", err, len(file.chunks))
	}
}
