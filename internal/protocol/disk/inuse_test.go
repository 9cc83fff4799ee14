package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
)

func TestAFileIsReplacedWhileOthersReadIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "record")
	if err := WriteAtomic(path, []byte("0"), 0o600); err != nil {
		t.Fatal(err)
	}
	var both sync.WaitGroup
	both.Go(func() {
		for range 500 {
			if data, err := ReadFile(path); err != nil || len(data) == 0 {
				t.Errorf("read %q and %v", data, err)
				return
			}
		}
	})
	both.Go(func() {
		for i := range 100 {
			if err := WriteAtomic(path, []byte(strconv.Itoa(i)), 0o600); err != nil {
				t.Error(err)
				return
			}
		}
	})
	both.Wait()
}

func TestRetryingWaitsForAReaderToLetGo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "record")
	reader, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	err = retryWhile(mayBeInUse, func() error {
		defer func() { _ = reader.Close() }()
		return os.Remove(path)
	})
	if err != nil {
		t.Error(err)
	}
}

func TestARemovableFileAppendsAndGoesWhileOpen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	if _, err := OpenRemovable(path, os.O_RDWR); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	appender, appendErr := OpenRemovable(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE)
	keeper, keepErr := OpenRemovable(path, os.O_RDWR)
	if err := errors.Join(appendErr, keepErr); err != nil {
		t.Fatal(err)
	}
	if _, err := OpenRemovable(path, os.O_RDWR|os.O_CREATE|os.O_EXCL); !errors.Is(err, fs.ErrExist) {
		t.Errorf("O_EXCL gave %v", err)
	}
	write := func(text string) error {
		_, err := appender.WriteString(text)
		return err
	}
	if err := errors.Join(write("old"), keeper.Truncate(0), os.Remove(path), write("new")); err != nil {
		t.Fatal(err)
	}
	got := make([]byte, 10)
	if n, _ := keeper.ReadAt(got, 0); string(got[:n]) != "new" {
		t.Errorf("it holds %q", got[:n])
	}
	_ = appender.Close()
	_ = keeper.Close()
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("it is still there: %v", err)
	}
}
