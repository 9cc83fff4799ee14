package gamelog

import "syscall"

// redirect makes the descriptor fd refer to the same file as the descriptor to.
func redirect(to, fd int) error { return syscall.Dup2(to, fd) }

// flush does nothing, because macOS gives no way to tell whether tee has caught up. A
// line printed a moment ago may therefore be missing from one read.
func (tee) flush() {}
