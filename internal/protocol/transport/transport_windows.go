package transport

import (
	"errors"
	"net"
	"sync"
	"syscall"
)

// errRefused is WSAECONNREFUSED. Windows never returns the number that package syscall calls ECONNREFUSED.
const errRefused = syscall.Errno(10061)

// hasUnixSockets is false before Windows 10 1803 and Server 2019, and in Wine.
var hasUnixSockets = sync.OnceValue(func() bool {
	const winsock2 = 0x202
	// Winsock must be started, and allows that to be done more than once.
	if err := syscall.WSAStartup(winsock2, new(syscall.WSAData)); err != nil {
		return false
	}
	socket, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return false
	}
	_ = syscall.Closesocket(socket)
	return true
})

func listen(path string) (net.Listener, error) {
	if hasUnixSockets() {
		return listenOnSocket(path)
	}
	return listenOnPipe(path)
}

func dial(path string) (net.Conn, error) {
	if hasUnixSockets() {
		return dialSocket(path)
	}
	return dialPipe(path)
}

func listening(path string) bool {
	if hasUnixSockets() {
		return socketListens(path)
	}
	return pipeListens(path)
}

func isSocket(path string) bool {
	if hasUnixSockets() {
		return isSocketFile(path)
	}
	return isPipeFile(path)
}

func isRefused(err error) bool { return errors.Is(err, errRefused) }
