package disk

import (
	"strings"
	"testing"
)

func TestWriteReplacesOnlyFiles(t *testing.T) {
	err := WriteAtomic(t.TempDir(), nil, 0o600)
	if err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("got %v", err)
	}
}
