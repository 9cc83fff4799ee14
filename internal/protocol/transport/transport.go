// Package transport makes the connections between a game, its owner and its clients.
//
// An address is the path of a file, and that file is a Unix socket. Where Windows has no Unix
// sockets, it is a small file that names a pipe. Either way a connection is a stream of bytes
// with deadlines, which cannot be relied on to close in one direction only.
package transport

import "net"

// Listen makes a socket that only this user can reach. Nothing may be at path, and closing
// the listener removes what it has put there.
func Listen(path string) (net.Listener, error) { return listen(path) }

// Dial connects to the socket at path.
func Dial(path string) (net.Conn, error) { return dial(path) }

// Listening reports whether a process accepts connections on the socket at path.
func Listening(path string) bool { return listening(path) }

// IsSocket reports whether the file at path is one that Listen makes, even if nothing listens any more.
func IsSocket(path string) bool { return isSocket(path) }

// IsRefused reports whether Dial has failed on a socket that nothing listens on any more.
func IsRefused(err error) bool { return isRefused(err) }
