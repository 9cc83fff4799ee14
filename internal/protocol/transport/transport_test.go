package transport

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// implementation is one kind of connection. Each test runs on every kind that the system has.
type implementation struct {
	listen    func(string) (net.Listener, error)
	dial      func(string) (net.Conn, error)
	listening func(string) bool
	isSocket  func(string) bool
}

var implementations = map[string]implementation{"default": {Listen, Dial, Listening, IsSocket}}

// These variables have the test binary listen, as the named implementation, until it is killed.
const (
	envListenAt   = "TRANSPORT_TEST_PATH"
	envListenWith = "TRANSPORT_TEST_KIND"
)

func TestMain(m *testing.M) {
	path := os.Getenv(envListenAt)
	if path == "" {
		os.Exit(m.Run())
	}
	listener, err := implementations[os.Getenv(envListenWith)].listen(path)
	if err != nil {
		panic(err)
	}
	_, _ = os.Stdout.WriteString("\n")
	_, _ = io.Copy(io.Discard, os.Stdin)
	_ = listener.Close()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// socketPath is shorter than a path in t.TempDir, which can be too long for a socket.
func socketPath(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "ep")
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return filepath.Join(dir, "s")
}

// fixture is a listener and what it takes to reach it.
type fixture struct {
	implementation
	path     string
	listener net.Listener
}

func onEach(t *testing.T, test func(*testing.T, fixture)) {
	for name, kind := range implementations {
		t.Run(name, func(t *testing.T) {
			path := socketPath(t)
			listener, err := kind.listen(path)
			check(t, err)
			t.Cleanup(func() { _ = listener.Close() })
			test(t, fixture{implementation: kind, path: path, listener: listener})
		})
	}
}

func (f fixture) connect(t *testing.T) (client, server net.Conn) {
	t.Helper()
	client, err := f.dial(f.path)
	check(t, err)
	t.Cleanup(func() { _ = client.Close() })
	server, err = f.listener.Accept()
	check(t, err)
	t.Cleanup(func() { _ = server.Close() })
	return client, server
}

func (f fixture) echo() {
	for {
		conn, err := f.listener.Accept()
		if err != nil {
			return
		}
		go func() {
			_, _ = io.Copy(conn, conn)
			_ = conn.Close()
		}()
	}
}

func TestManyClientsGetBackWhatTheySendInAnyPieces(t *testing.T) {
	onEach(t, func(t *testing.T, f fixture) {
		go f.echo()
		var clients sync.WaitGroup
		for seed := range uint64(16) {
			clients.Go(func() {
				if err := f.roundTrip(rand.New(rand.NewPCG(seed, 0))); err != nil {
					t.Errorf("seed %d: %v", seed, err)
				}
			})
		}
		clients.Wait()
	})
}

// roundTrip sends more than any buffer holds, in pieces of which some are empty.
func (f fixture) roundTrip(random *rand.Rand) error {
	conn, err := f.dial(f.path)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	sent := make([]byte, 1<<19)
	for i := range sent {
		sent[i] = byte(random.Uint32())
	}
	go func() {
		for rest := sent; len(rest) > 0; {
			size := min(len(rest), random.IntN(1<<random.IntN(19)))
			_, _ = conn.Write(rest[:size]) // The read below misses what is not written.
			rest = rest[size:]
		}
	}()
	received := make([]byte, len(sent))
	if _, err := io.ReadFull(conn, received); err != nil {
		return err
	}
	if !bytes.Equal(received, sent) {
		return errors.New("other bytes came back")
	}
	return nil
}

func TestWhatAClientWroteBeforeItLeftIsAccepted(t *testing.T) {
	onEach(t, func(t *testing.T, f fixture) {
		client, err := f.dial(f.path)
		check(t, err)
		_, err = io.WriteString(client, "last words")
		check(t, errors.Join(err, client.Close()))
		server, err := f.listener.Accept()
		check(t, err)
		defer func() { _ = server.Close() }()
		if got, err := io.ReadAll(server); string(got) != "last words" || err != nil {
			t.Errorf("got %q and %v", got, err)
		}
	})
}

func TestAnEmptyWriteFailsOnceThePeerHasLeft(t *testing.T) {
	onEach(t, func(t *testing.T, f fixture) {
		client, server := f.connect(t)
		_, err := server.Write(nil)
		check(t, errors.Join(err, client.Close()))
		if _, err := server.Write(nil); err == nil {
			t.Error("it succeeded")
		}
	})
}

func TestAConnectionOutlastsItsDeadlines(t *testing.T) {
	onEach(t, func(t *testing.T, f fixture) {
		client, server := f.connect(t)
		buffer := make([]byte, 1)
		check(t, client.SetDeadline(time.Now().Add(5*time.Millisecond)))
		if _, err := client.Read(buffer); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Fatalf("a read gave %v", err)
		}
		check(t, client.SetDeadline(time.Time{}))
		go func() { _ = client.SetDeadline(time.Now()) }()
		if _, err := client.Read(buffer); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Fatalf("a read whose deadline came later gave %v", err)
		}
		check(t, client.SetDeadline(time.Time{}))
		_, err := io.WriteString(server, "x")
		check(t, err)
		if _, err := client.Read(buffer); err != nil || buffer[0] != 'x' {
			t.Errorf("got %q and %v", buffer, err)
		}
	})
}

func TestCloseEndsWhatWaits(t *testing.T) {
	onEach(t, func(t *testing.T, f fixture) {
		client, _ := f.connect(t)
		go func() { _ = client.Close() }()
		if _, err := client.Read(make([]byte, 1)); !errors.Is(err, net.ErrClosed) {
			t.Errorf("Read gave %v", err)
		}
		go func() { _ = f.listener.Close() }()
		if _, err := f.listener.Accept(); !errors.Is(err, net.ErrClosed) {
			t.Errorf("Accept gave %v", err)
		}
	})
}

func TestAClosedListenerFreesItsPathAndKeepsItsConnections(t *testing.T) {
	onEach(t, func(t *testing.T, f fixture) {
		client, server := f.connect(t)
		if !f.listening(f.path) || !f.isSocket(f.path) {
			t.Error("an open listener is not seen")
		}
		check(t, f.listener.Close())
		if f.listening(f.path) || f.isSocket(f.path) {
			t.Error("a closed listener is still seen")
		}
		second, err := f.listen(f.path)
		check(t, err)
		check(t, second.Close())

		_, err = io.WriteString(server, "still here")
		check(t, errors.Join(err, server.Close()))
		if got, err := io.ReadAll(client); string(got) != "still here" || err != nil {
			t.Errorf("got %q and %v", got, err)
		}
	})
}

func TestAKilledListenerLeavesASocketThatRefuses(t *testing.T) {
	for name, kind := range implementations {
		path := socketPath(t)
		child := exec.CommandContext(t.Context(), os.Args[0])
		child.Env = append(child.Environ(), envListenAt+"="+path, envListenWith+"="+name)
		_, err := child.StdinPipe()
		check(t, err)
		out, err := child.StdoutPipe()
		check(t, errors.Join(err, child.Start()))
		_, err = out.Read(make([]byte, 1))
		check(t, err)
		// An open connection keeps a pipe in being.
		conn, err := kind.dial(path)
		check(t, errors.Join(err, child.Process.Kill()))
		_ = child.Wait()

		if _, err := kind.dial(path); !IsRefused(err) || kind.listening(path) || !kind.isSocket(path) {
			t.Errorf("%s: dial gave %v, listening %t, a socket %t", name, err, kind.listening(path), kind.isSocket(path))
		}
		_ = conn.Close()
	}
}

func TestAnOrdinaryFileIsNoSocket(t *testing.T) {
	for name, kind := range implementations {
		path := socketPath(t)
		check(t, os.WriteFile(path, []byte("notes"), 0o600))
		_, listenErr := kind.listen(path)
		_, dialErr := kind.dial(path)
		if listenErr == nil || dialErr == nil || kind.isSocket(path) || kind.listening(path) {
			t.Errorf("%s: it was taken for one", name)
		}
		if data, _ := os.ReadFile(path); string(data) != "notes" {
			t.Errorf("%s: it now holds %q", name, data)
		}
	}
}
