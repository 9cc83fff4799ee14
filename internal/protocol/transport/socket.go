package transport

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
)

// This file has Unix sockets, as every system that has them uses them.

func listenOnSocket(path string) (net.Listener, error) {
	config := net.ListenConfig{Control: restrictSocket}
	listener, err := config.Listen(context.Background(), "unix", path)
	if err != nil {
		return nil, err
	}
	if err := restrictFile(path); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

func dialSocket(path string) (net.Conn, error) { return net.Dial("unix", path) }

func socketListens(path string) bool {
	conn, err := dialSocket(path)
	if err != nil {
		return isBacklogFull(err)
	}
	_ = conn.Close()
	return true
}

func isSocketFile(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSocket != 0
}
