package e2e

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// killedBySignal is the exit code that package os gives a job that has been killed.
const killedBySignal = 1

// tempVariable names the folder for temporary files.
const tempVariable = "TMP"

// prepareSystem keeps games from showing windows, and runs the tests in windowsTests unless others are asked for.
func prepareSystem() error {
	flag.Parse()
	if flag.Lookup("test.run").Value.String() == "" {
		if err := flag.Set("test.run", runPattern(windowsTests)); err != nil {
			return err
		}
	}
	return os.Setenv(handoff.EnvHeadless, "1")
}

// runPattern returns the value of -run that picks some tests and subtests by their names.
func runPattern(names []string) string {
	return "^" + strings.ReplaceAll(strings.Join(names, "$|^"), "/", "$/^") + "$"
}

// startInOwnGroup starts a command that interruptGroup can reach.
func startInOwnGroup(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	return cmd.Start()
}

// interruptGroup presses Ctrl-Break, as Ctrl-C cannot be sent to one group.
func interruptGroup(pid int) error {
	return windows.GenerateConsoleCtrlEvent(windows.CTRL_BREAK_EVENT, uint32(pid))
}

func killProcess(pid int) error {
	return withProcess(pid, windows.PROCESS_TERMINATE, func(process windows.Handle) error {
		return windows.TerminateProcess(process, killedBySignal)
	})
}

func suspendProcess(int) error { return errors.ErrUnsupported }

func resumeProcess(int) error { return errors.ErrUnsupported }

func makeFIFO(string) error { return errors.ErrUnsupported }

func processEnded(pid int) bool { return !osproc.Alive(pid) }

func withProcess(pid int, rights uint32, use func(windows.Handle) error) error {
	process, err := windows.OpenProcess(rights, false, uint32(pid))
	if err != nil {
		return err
	}
	return errors.Join(use(process), windows.CloseHandle(process))
}

func listProcesses() ([]windows.ProcessEntry32, error) {
	snapshot, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPPROCESS, 0)
	if err != nil {
		return nil, err
	}
	var entries []windows.ProcessEntry32
	var entry windows.ProcessEntry32
	entry.Size = uint32(unsafe.Sizeof(entry))
	for err = windows.Process32First(snapshot, &entry); err == nil; err = windows.Process32Next(snapshot, &entry) {
		entries = append(entries, entry)
	}
	return entries, windows.CloseHandle(snapshot)
}

func parentOf(t *testing.T, pid int) int {
	t.Helper()
	entries := must(listProcesses())(t)
	i := slices.IndexFunc(entries, func(entry windows.ProcessEntry32) bool { return int(entry.ProcessID) == pid })
	if i < 0 {
		t.Fatalf("there is no process %d", pid)
	}
	return int(entries[i].ParentProcessID)
}

// processesUsing returns the pid and name of each process that has a runtime folder in its environment.
// It ignores those that it cannot read, because a process may end at any time or belong to another user.
func processesUsing(runtimeDir string) []string {
	entries, err := listProcesses()
	if err != nil {
		return []string{err.Error()}
	}
	var found []string
	for _, entry := range entries {
		environ, _ := environmentOf(int(entry.ProcessID))
		if strings.Contains(environ, rundir.EnvDir+"="+runtimeDir+"\x00") {
			found = append(found, fmt.Sprint(entry.ProcessID, " ", windows.UTF16ToString(entry.ExeFile[:])))
		}
	}
	return found
}

// environmentOf returns a process's variables, each followed by a zero.
func environmentOf(pid int) (environ string, err error) {
	const rights = windows.PROCESS_QUERY_INFORMATION | windows.PROCESS_VM_READ
	err = withProcess(pid, rights, func(process windows.Handle) error {
		// The structures of package windows have pointers, which must not hold another process's addresses.
		var info struct{ _, block, _, _, _, _ uintptr }
		err := windows.NtQueryInformationProcess(
			process, windows.ProcessBasicInformation, unsafe.Pointer(&info), uint32(unsafe.Sizeof(info)), nil)
		if err != nil {
			return err
		}
		var layout windows.RTL_USER_PROCESS_PARAMETERS
		parameters := readWord(process, info.block+unsafe.Offsetof(windows.PEB{}.ProcessParameters))
		address := readWord(process, parameters+unsafe.Offsetof(layout.Environment))
		size := readWord(process, parameters+unsafe.Offsetof(layout.EnvironmentSize))
		text := make([]uint16, size/2+1)
		err = windows.ReadProcessMemory(process, address, (*byte)(unsafe.Pointer(&text[0])), size, nil)
		environ = string(utf16.Decode(text))
		return err
	})
	return environ, err
}

// readWord returns 0 if it cannot read the address.
func readWord(process windows.Handle, address uintptr) (word uintptr) {
	_ = windows.ReadProcessMemory(process, address, (*byte)(unsafe.Pointer(&word)), unsafe.Sizeof(word), nil)
	return word
}
