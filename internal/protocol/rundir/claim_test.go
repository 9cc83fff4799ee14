package rundir

import (
	"io"
	"os"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/transport"
)

func TestAScratchFoldersSocketLeavesNoConnectionWaiting(t *testing.T) {
	// The path of t.TempDir can be too long for a socket.
	dir, err := os.MkdirTemp("", "ep")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	t.Setenv(EnvDir, dir)
	path, remove, err := Scratch()
	if err != nil {
		t.Fatal(err)
	}
	defer remove()
	_, socket, _ := ClaimOf(path)
	conn, err := transport.Dial(socket)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	if _, err := io.ReadAll(conn); err != nil {
		t.Error(err)
	}
}
