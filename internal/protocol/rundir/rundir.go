// Package rundir manages the per-user folder in which games and their clients
// meet: sockets, the records that describe games, and logs.
package rundir

import (
	"cmp"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/transport"
)

// The environment variables that say where games listen.
const (
	EnvDir          = "EBIPILOT_RUNTIME_DIR"
	EnvSocket       = "EBIPILOT_SOCKET"
	EnvCompatSocket = "AUTOEBITEN_SOCKET"
)

// maxSocketPath is the longest socket path that every platform accepts.
const maxSocketPath = 103

// Dir is the absolute path of a runtime folder that has passed its checks.
type Dir string

// Open returns the runtime folder, making it if need be. It refuses one that
// another user could read or plant a socket in.
func Open() (Dir, error) {
	path, err := makeDir(cmp.Or(os.Getenv(EnvDir), defaultDir()))
	if err != nil {
		return "", fmt.Errorf("cannot use the runtime folder %s: %w; set %s to a folder of your own", path, err, EnvDir)
	}
	return Dir(path), nil
}

// makeDir makes a private folder. It returns the absolute path, also with an error.
func makeDir(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return path, err
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return path, err
	}
	return path, makePrivate(path)
}

// Socket returns where the game with this pid listens by default.
func (d Dir) Socket(pid int) string {
	return filepath.Join(string(d), strconv.Itoa(pid)+".sock")
}

// PIDOf returns the pid in a path that Socket gave.
func (d Dir) PIDOf(socket string) (pid int, ok bool) {
	pid, err := strconv.Atoi(strings.TrimSuffix(filepath.Base(socket), ".sock"))
	return pid, err == nil && pid > 0 && d.Socket(pid) == socket
}

// CheckSocket refuses a path that is too long for a socket.
func CheckSocket(path string) error {
	if len(path) > maxSocketPath {
		return fmt.Errorf("the socket path %s is %d bytes long and the limit is %d; set %s or %s to a shorter one",
			path, len(path), maxSocketPath, EnvDir, EnvSocket)
	}
	return nil
}

// SocketFromEnv returns the socket path that the environment names, or "".
func SocketFromEnv() string {
	return cmp.Or(os.Getenv(EnvSocket), os.Getenv(EnvCompatSocket))
}

// Listen opens a socket that only this user can reach. It takes the place of
// a socket that nothing listens on, and of nothing else.
func Listen(path string) (net.Listener, error) {
	if err := CheckSocket(path); err != nil {
		return nil, err
	}
	if _, err := os.Lstat(path); err == nil {
		if !transport.IsSocket(path) {
			return nil, fmt.Errorf("cannot listen on %s: it exists and is not a socket", path)
		}
		if Listening(path) {
			return nil, fmt.Errorf("cannot listen on %s: another process is listening there", path)
		}
		_ = os.Remove(path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", path, err)
	}
	return transport.Listen(path)
}

// Listening reports whether a process accepts connections on the socket. This
// is what makes a game alive: a pid may have been reused.
func Listening(path string) bool { return transport.Listening(path) }
