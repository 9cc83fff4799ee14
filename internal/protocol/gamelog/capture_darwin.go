package gamelog

import "syscall"

func redirect(to, fd int) error { return syscall.Dup2(to, fd) }

// settle cannot tell here whether tee has caught up, so a line printed a
// moment ago may be missing from one read.
func (tee) settle() {}
