//go:build !unix

package transport

import "syscall"

// A socket here has the access list of its folder, and no mode.

func restrictSocket(_, _ string, _ syscall.RawConn) error { return nil }

func restrictFile(string) error { return nil }

func isBacklogFull(error) bool { return false }
