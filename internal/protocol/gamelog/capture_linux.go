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

func redirect(to, fd int) error { return syscall.Dup3(to, fd, 0) }

// settle waits until tee has copied all that the game has printed, which is
// when its pipe is empty and it is asleep again.
func (t tee) settle() {
	realtime.Poll(time.Second, 200*time.Microsecond, func() bool {
		var unread int32
		_, _, _ = syscall.Syscall(syscall.SYS_IOCTL, uintptr(t.fd), syscall.TIOCINQ, uintptr(unsafe.Pointer(&unread)))
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", t.pid))
		return err != nil || unread == 0 && !bytes.Contains(stat, []byte(") R ")) && !bytes.Contains(stat, []byte(") D "))
	})
}
