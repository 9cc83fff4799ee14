package gamelog

import (
	"bytes"
	"fmt"
	"os"
	"syscall"
	"time"
	"unsafe"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

const (
	flushTimeout  = time.Second
	flushInterval = 200 * time.Microsecond
)

// redirect makes the descriptor fd refer to the same file as the descriptor to.
func redirect(to, fd int) error { return syscall.Dup3(to, fd, 0) }

// flush waits until tee has copied all that the game has printed.
func (t tee) flush() { realtime.Poll(flushTimeout, flushInterval, t.caughtUp) }

// caughtUp reports whether tee's pipe is empty and tee is asleep again. It looks in that
// order, since tee may have read the pipe and not yet written what it read.
func (t tee) caughtUp() bool {
	var unread int32
	_, _, _ = syscall.Syscall(syscall.SYS_IOCTL, uintptr(t.fd), syscall.TIOCINQ, uintptr(unsafe.Pointer(&unread)))
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", t.pid))
	if err != nil {
		return true // There is no process to wait for.
	}
	// The state follows the command's name: R is running, and D is waiting for the disk.
	busy := bytes.Contains(stat, []byte(") R ")) || bytes.Contains(stat, []byte(") D "))
	return unread == 0 && !busy
}
