package transport

import (
	"testing"
	"unsafe"

	"golang.org/x/sys/windows"
)

func init() {
	if hasUnixSockets() {
		implementations["pipe"] = implementation{listenOnPipe, dialPipe, pipeListens, isPipeFile}
	}
}

func TestOnlyTheUserMayOpenAPipe(t *testing.T) {
	listener, err := listenOnPipe(socketPath(t))
	check(t, err)
	defer func() { _ = listener.Close() }()
	pipe := windows.Handle(listener.(*pipeListener).next.pipe)
	descriptor, err := windows.GetSecurityInfo(pipe, windows.SE_KERNEL_OBJECT, windows.DACL_SECURITY_INFORMATION)
	check(t, err)
	list, _, err := descriptor.DACL()
	check(t, err)
	if list == nil || list.AceCount != 1 {
		t.Fatalf("the pipe has %s", descriptor)
	}
	var entry *windows.ACCESS_ALLOWED_ACE
	check(t, windows.GetAce(list, 0, &entry))
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	check(t, err)
	if allowed := (*windows.SID)(unsafe.Pointer(&entry.SidStart)); !allowed.Equals(user.User.Sid) {
		t.Errorf("the pipe has %s", descriptor)
	}
}
