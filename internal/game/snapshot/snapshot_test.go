//go:build linux && amd64 && !race && !asan && !msan

package snapshot_test

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/snapshot"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
)

// envOwner makes the test's program a guest, which takes a snapshot for the owner on this socket.
const envOwner = "SNAPSHOT_TEST_OWNER"

func TestMain(m *testing.M) {
	if socket := os.Getenv(envOwner); socket != "" {
		if err := guest(socket, os.Args[1]); err != nil {
			fmt.Println(err)
		}
		return
	}
	m.Run()
}

// acquire gives a guest something to have as it takes its snapshot.
func acquire(thing string) (err error) {
	switch thing {
	case "socket":
		_, err = syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	case "output":
		_, err = syscall.Creat("save", 0o600)
	case "memory":
		_, err = syscall.Mmap(-1, 0, 1, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED|syscall.MAP_ANON)
	case "child":
		err = exec.Command("true").Start()
	}
	return err
}

// guest prints a line as the original, and one in each copy.
func guest(socket, thing string) error {
	if err := acquire(thing); err != nil {
		return err
	}
	letters, err := os.Open("letters")
	if err != nil {
		return err
	}
	// Only a signal to its thread can stop this goroutine for a collection.
	var spins atomic.Int64
	go func() {
		for {
			spins.Add(1)
		}
	}()
	letter := make([]byte, 1)
	if _, err := letters.Read(letter); err != nil {
		return err
	}
	isOutput := func(name string) bool { return filepath.Base(name) == "out" }
	request, err := snapshot.Take(snapshot.Options{Socket: socket, Greeting: []byte("?"), Owns: isOutput, Sandbox: "none"})
	if err != nil {
		return err
	}
	for before := spins.Load(); spins.Load() == before; {
		<-time.After(time.Millisecond)
	}
	runtime.GC()
	_, err = letters.Read(letter)
	fmt.Printf("%q read %s\n", request, letter)
	return err
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// startGuest returns the guest, its owner's listener, and a function that reads its output.
func startGuest(t *testing.T, thing string) (*exec.Cmd, net.Listener, func() string) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "letters"), []byte("abcdef"), 0o600))
	out, err := os.Create(filepath.Join(dir, "out"))
	check(t, err)
	listener, err := net.Listen("unix", filepath.Join(dir, "s"))
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	program, err := os.Executable()
	check(t, err)
	cmd := exec.CommandContext(t.Context(), program, thing)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), envOwner+"="+listener.Addr().String())
	cmd.Stdout = out
	cmd.Stderr = out
	check(t, cmd.Start())
	check(t, out.Close())
	return cmd, listener, func() string {
		text, err := os.ReadFile(out.Name())
		check(t, err)
		return string(text)
	}
}

func readProcess(t *testing.T, conn io.Reader) *os.Process {
	t.Helper()
	var pid int64
	check(t, binary.Read(conn, binary.NativeEndian, &pid))
	process, err := os.FindProcess(int(pid))
	check(t, err)
	return process
}

func wantSuccess(t *testing.T, process *os.Process) {
	t.Helper()
	if state, err := process.Wait(); err != nil || !state.Success() {
		t.Fatalf("the process has ended with %v, %v", state, err)
	}
}

func TestEachCopyGoesOnFromTheSnapshotWhichEndsWithItsOwner(t *testing.T) {
	original, listener, output := startGuest(t, "nothing")
	conn, err := listener.Accept()
	check(t, err)
	in := bufio.NewReader(conn)
	_, err = in.ReadByte()
	check(t, err)
	_, err = conn.Write([]byte{1})
	check(t, err)
	frozen := readProcess(t, in)
	check(t, original.Wait())

	want := "\"\" read b\n"
	for i := range 10 {
		request := make([]byte, handoff.RestoreSize)
		copy(request, fmt.Sprint("copy ", i))
		_, err := conn.Write(request)
		check(t, err)
		wantSuccess(t, readProcess(t, in))
		want += fmt.Sprintf("\"copy %d\" read b\n", i)
	}
	check(t, conn.Close())
	wantSuccess(t, frozen)
	if got := output(); got != want {
		t.Errorf("the output is\n%s", got)
	}
}

func TestWhatACopyCouldNotHaveOfItsOwnIsRefused(t *testing.T) {
	for thing, want := range map[string]string{
		"socket": "has a connection open",
		"output": "save open for writing",
		"memory": "shares memory",
		"child":  "has started another process",
	} {
		guest, _, output := startGuest(t, thing)
		check(t, guest.Wait())
		if got := output(); !strings.Contains(got, want) {
			t.Errorf("with %s, the output is %q", thing, got)
		}
	}
}
