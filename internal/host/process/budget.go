package process

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
	"sync"
)

const (
	// maxSnapshotBytes is the most memory that an owner's snapshots may take, and machineShare the most of the machine's.
	maxSnapshotBytes = 2 << 30
	machineShare     = 4
)

// living counts the snapshots of each keeper in this process, which share the budget equally.
var living = census{counts: map[*Snapshots]int{}}

type census struct {
	mu     sync.Mutex
	counts map[*Snapshots]int
}

func (c *census) add(snapshot *Snapshot) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts[snapshot.keeper]++
}

func (c *census) remove(snapshot *Snapshot) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts[snapshot.keeper]--
	if c.counts[snapshot.keeper] == 0 {
		delete(c.counts, snapshot.keeper)
	}
}

func (c *census) keepers() int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return int64(len(c.counts))
}

var totalBudget = sync.OnceValue(func() int64 {
	return min(maxSnapshotBytes, memoryLimit(os.DirFS("/"))/machineShare)
})

// isOverBudget counts a page that several processes share in equal parts for each.
func isOverBudget(snapshots []*Snapshot) bool {
	budget := totalBudget() / max(living.keepers(), 1)
	total := func(file, field string) (bytes int64) {
		for _, snapshot := range snapshots {
			bytes += readBytes(os.DirFS("/"), fmt.Sprintf("proc/%d/%s", snapshot.process.Pid, file), field)
		}
		return bytes
	}
	// The first figure counts shared pages in full, but is far cheaper to get.
	return total("status", "RssAnon") > budget && total("smaps_rollup", "Pss") > budget
}

// memoryLimit returns the machine's memory, or the limit of this process's control group if that is less.
// root is the root of the file system.
func memoryLimit(root fs.FS) int64 {
	limit := readBytes(root, "proc/meminfo", "MemTotal")
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // With no groups there is no other limit.
	for line := range strings.Lines(string(groups)) {
		// A line has a number, the controllers and the group. Version 2 names no controller.
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(rest, ":")
		switch controllers {
		case "":
			limit = min(limit, groupLimit(root, "sys/fs/cgroup", group, "memory.max"))
		case "memory":
			limit = min(limit, groupLimit(root, "sys/fs/cgroup/memory", group, "memory.limit_in_bytes"))
		}
	}
	return limit
}

// groupLimit returns the least limit of a control group and of those above it. A container sees only the top one.
func groupLimit(root fs.FS, mount, group, file string) int64 {
	const unlimited = 1 << 62
	limit := int64(unlimited)
	for group = path.Join("/", group); ; group = path.Dir(group) {
		// A group with no limit has no such file, or "max" in it.
		text, _ := fs.ReadFile(root, path.Join(mount, group, file))
		if bytes, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
			limit = min(limit, bytes)
		}
		if group == "/" {
			return limit
		}
	}
}

// readBytes returns a size that a file of /proc gives in kB, or 0.
func readBytes(root fs.FS, name, field string) int64 {
	text, _ := fs.ReadFile(root, name) // A process that has ended takes no memory.
	for line := range strings.Lines(string(text)) {
		var size int64
		if rest, found := strings.CutPrefix(line, field+":"); found {
			_, _ = fmt.Sscanf(rest, "%d kB", &size)
			return size << 10
		}
	}
	return 0
}
