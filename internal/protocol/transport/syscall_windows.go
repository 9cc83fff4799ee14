package transport

import (
	"fmt"
	"syscall"
	"unsafe"
)

// This file has the calls of Windows that package syscall lacks. A game may not gain a dependency for them.

const (
	errSharingViolation = syscall.Errno(32)
	errPipeBusy         = syscall.Errno(231)
	errPipeClosing      = syscall.Errno(232)
	errPipeNotConnected = syscall.Errno(233)
	errPipeConnected    = syscall.Errno(535)

	pipeAccessDuplex        = 0x3
	pipeRejectRemoteClients = 0x8
	pipeUnlimitedInstances  = 255
	firstPipeInstance       = 0x80000
	// securityAnonymous keeps a pipe's server from acting as its client.
	securityAnonymous = 0x100000

	pipeBufferSize = 64 << 10
)

var (
	kernel32 = syscall.NewLazyDLL("kernel32.dll")
	advapi32 = syscall.NewLazyDLL("advapi32.dll")

	procConnectNamedPipe       = kernel32.NewProc("ConnectNamedPipe")
	procCreateEvent            = kernel32.NewProc("CreateEventW")
	procCreateNamedPipe        = kernel32.NewProc("CreateNamedPipeW")
	procGetOverlappedResult    = kernel32.NewProc("GetOverlappedResult")
	procSetEvent               = kernel32.NewProc("SetEvent")
	procWaitForMultipleObjects = kernel32.NewProc("WaitForMultipleObjects")
	procWaitNamedPipe          = kernel32.NewProc("WaitNamedPipeW")
	procParseDescriptor        = advapi32.NewProc("ConvertStringSecurityDescriptorToSecurityDescriptorW")
)

func createFile(path string, access, share, creation, flags uint32) (syscall.Handle, error) {
	wide, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return syscall.InvalidHandle, err
	}
	return syscall.CreateFile(wide, access, share, nil, creation, flags, 0)
}

// createPipe makes an instance of a pipe, which can take one connection. Only this user on this machine may open it.
func createPipe(name string, flags uint32) (syscall.Handle, error) {
	wide, err := syscall.UTF16PtrFromString(name)
	if err != nil {
		return syscall.InvalidHandle, err
	}
	descriptor, err := onlyThisUser()
	if err != nil {
		return syscall.InvalidHandle, err
	}
	defer func() { _, _ = syscall.LocalFree(syscall.Handle(descriptor)) }()
	security := syscall.SecurityAttributes{SecurityDescriptor: descriptor}
	security.Length = uint32(unsafe.Sizeof(security))
	handle, _, err := procCreateNamedPipe.Call(uintptr(unsafe.Pointer(wide)),
		uintptr(pipeAccessDuplex|syscall.FILE_FLAG_OVERLAPPED|flags), pipeRejectRemoteClients, pipeUnlimitedInstances,
		pipeBufferSize, pipeBufferSize, 0, uintptr(unsafe.Pointer(&security)))
	if syscall.Handle(handle) == syscall.InvalidHandle {
		return syscall.InvalidHandle, err
	}
	return syscall.Handle(handle), nil
}

// onlyThisUser returns a security descriptor that grants all to this user, and nothing to anyone
// else. The caller must free it.
func onlyThisUser() (descriptor uintptr, err error) {
	user, err := currentUser()
	if err != nil {
		return 0, err
	}
	text, err := syscall.UTF16PtrFromString(fmt.Sprintf("D:P(A;;GA;;;%s)", user))
	if err != nil {
		return 0, err
	}
	const revision = 1
	ok, _, err := procParseDescriptor.Call(
		uintptr(unsafe.Pointer(text)), revision, uintptr(unsafe.Pointer(&descriptor)), 0)
	return descriptor, errorUnless(ok, err)
}

// currentUser returns the user's security identifier.
func currentUser() (string, error) {
	token, err := syscall.OpenCurrentProcessToken()
	if err != nil {
		return "", err
	}
	defer func() { _ = token.Close() }()
	user, err := token.GetTokenUser()
	if err != nil {
		return "", err
	}
	return user.User.Sid.String()
}

func connectPipe(pipe syscall.Handle, operation *syscall.Overlapped) error {
	ok, _, err := procConnectNamedPipe.Call(uintptr(pipe), uintptr(unsafe.Pointer(operation)))
	return errorUnless(ok, err)
}

// awaitFreeInstance waits until a pipe may take a connection, or the time is up.
func awaitFreeInstance(name string, milliseconds uint32) {
	if wide, err := syscall.UTF16PtrFromString(name); err == nil {
		_, _, _ = procWaitNamedPipe.Call(uintptr(unsafe.Pointer(wide)), uintptr(milliseconds))
	}
}

// awaitResult waits for an operation to end, and returns how many bytes it has moved.
func awaitResult(pipe syscall.Handle, operation *syscall.Overlapped) (int, error) {
	const wait = 1
	var count uint32
	ok, _, err := procGetOverlappedResult.Call(
		uintptr(pipe), uintptr(unsafe.Pointer(operation)), uintptr(unsafe.Pointer(&count)), wait)
	return int(count), errorUnless(ok, err)
}

// The kinds of event. One that resets itself does so when it ends a wait.
const (
	resetsItself = 0
	staysSet     = 1
)

func createEvent(kind uintptr) (syscall.Handle, error) {
	event, _, err := procCreateEvent.Call(0, kind, 0, 0)
	return syscall.Handle(event), errorUnless(event, err)
}

func setEvent(event syscall.Handle) { _, _, _ = procSetEvent.Call(uintptr(event)) }

// awaitEither waits for one of two events, or until the time is up. It reports whether the first is set.
func awaitEither(first, second syscall.Handle, milliseconds uint32) (bool, error) {
	events := [2]syscall.Handle{first, second}
	result, _, err := procWaitForMultipleObjects.Call(
		uintptr(len(events)), uintptr(unsafe.Pointer(&events)), 0, uintptr(milliseconds))
	if uint32(result) == syscall.WAIT_FAILED {
		return false, err
	}
	return uint32(result) == syscall.WAIT_OBJECT_0, nil
}

// errorUnless returns the last error of a call that gives 0 when it fails.
func errorUnless(result uintptr, lastError error) error {
	if result == 0 {
		return lastError
	}
	return nil
}
