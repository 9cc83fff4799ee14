package osproc

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Each process from Start is in a job object, as is all that it starts. Windows kills a job's
// processes when its last handle closes, which happens however the holders end.

// job is a job object, and the first process in it.
type job struct {
	handle windows.Handle
	// process keeps the pid from being reused while jobs has it.
	process windows.Handle
}

var (
	jobsMu sync.Mutex
	// jobs has the job of each pid from Start until Release.
	jobs = map[int]job{}
)

// ntResumeProcess is needed as package os does not hand out a new process's thread.
var ntResumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// Start starts cmd so that KillGroup can reach all that it starts. Release must follow its end.
func Start(cmd *exec.Cmd, lifetime Lifetime) error {
	cmd.SysProcAttr = cmp.Or(cmd.SysProcAttr, &syscall.SysProcAttr{})
	// It must start nothing before it is in the job.
	cmd.SysProcAttr.CreationFlags |= windows.CREATE_SUSPENDED
	if err := cmd.Start(); err != nil {
		return err
	}
	if err := adopt(cmd.Process.Pid, lifetime); err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		Release(cmd.Process.Pid)
		return os.NewSyscallError("job object", err)
	}
	return nil
}

// adopt puts a suspended process in a new job, and lets it run.
func adopt(pid int, lifetime Lifetime) error {
	j, err := newJob(pid)
	if err != nil {
		return err
	}
	if err := j.setLimits(windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE); err != nil {
		return err
	}
	if err := windows.AssignProcessToJobObject(j.handle, j.process); err != nil {
		return err
	}
	if lifetime == EndsItself {
		// With a handle of its own, the process can outlast this one. What it has started then ends with it.
		var its windows.Handle
		err := windows.DuplicateHandle(windows.CurrentProcess(), j.handle, j.process, &its, windows.SYNCHRONIZE, false, 0)
		if err != nil {
			return err
		}
	}
	if status, _, _ := ntResumeProcess.Call(uintptr(j.process)); uint32(status) != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// newJob adds an empty job to jobs.
func newJob(pid int) (job, error) {
	const rights = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_DUP_HANDLE |
		windows.PROCESS_SUSPEND_RESUME
	process, err := windows.OpenProcess(rights, false, uint32(pid))
	if err != nil {
		return job{}, err
	}
	handle, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return job{}, errors.Join(err, windows.CloseHandle(process))
	}
	jobsMu.Lock()
	defer jobsMu.Unlock()
	jobs[pid] = job{handle: handle, process: process}
	return jobs[pid], nil
}

func (j job) setLimits(flags uint32) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = flags
	// The call takes the address as a number, so the value must not move.
	var pinner runtime.Pinner
	pinner.Pin(&limits)
	defer pinner.Unpin()
	_, err := windows.SetInformationJobObject(j.handle, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return err
}

// mayLeaveJob reports whether this process is in a job that lets its children out. Asking
// to leave any other makes the start fail.
func mayLeaveJob() bool {
	const ownJob = 0
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	var pinner runtime.Pinner
	pinner.Pin(&limits)
	defer pinner.Unpin()
	err := windows.QueryInformationJobObject(ownJob, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)), nil)
	return err == nil && limits.BasicLimitInformation.LimitFlags&windows.JOB_OBJECT_LIMIT_BREAKAWAY_OK != 0
}

// KillGroup kills a process from Start, and all that it has started.
func KillGroup(pid int) {
	jobsMu.Lock()
	defer jobsMu.Unlock()
	if j, found := jobs[pid]; found {
		_ = windows.TerminateJobObject(j.handle, 1)
	}
}

// Release forgets a process from Start. What that has left running goes on, such as a browser that a game has opened.
func Release(pid int) {
	jobsMu.Lock()
	defer jobsMu.Unlock()
	j, found := jobs[pid]
	if !found {
		return
	}
	delete(jobs, pid)
	_ = j.setLimits(0)
	_ = windows.CloseHandle(j.handle)
	_ = windows.CloseHandle(j.process)
}
