//go:build linux && amd64 && !race && !asan && !msan

package snapshot

import (
	"syscall"
	"time"
)

const (
	// pageCopyCost is about what the first write to a page costs after a fork, in a virtual machine.
	pageCopyCost = 3 * time.Microsecond
	pageKiB      = 4
)

var (
	// countedFaults is the process's count of page faults, as far as they have been accounted for.
	countedFaults int64
	// sharedPages is the most pages that the last snapshot may still share with the process.
	sharedPages int64
)

func startCountingCopies() {
	usage := ownUsage()
	countedFaults = usage.Minflt
	sharedPages = usage.Maxrss / pageKiB
}

// CopyingCost estimates the time that has gone, since the last call, into copying pages that were
// shared with the last snapshot. That is most of what a snapshot costs, and it comes after Take.
func CopyingCost() time.Duration {
	faults := ownUsage().Minflt
	copied := min(faults-countedFaults, sharedPages)
	countedFaults = faults
	sharedPages -= copied
	return time.Duration(copied) * pageCopyCost
}

func ownUsage() (usage syscall.Rusage) {
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for bad arguments.
	return usage
}
