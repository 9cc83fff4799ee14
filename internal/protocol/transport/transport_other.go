//go:build !windows

package transport

import (
	"errors"
	"net"
	"syscall"
)

func listen(path string) (net.Listener, error) { return listenOnSocket(path) }

func dial(path string) (net.Conn, error) { return dialSocket(path) }

func listening(path string) bool { return socketListens(path) }

func isSocket(path string) bool { return isSocketFile(path) }

func isRefused(err error) bool { return errors.Is(err, syscall.ECONNREFUSED) }
