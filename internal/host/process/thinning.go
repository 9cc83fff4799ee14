package process

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

const (
	// maxSnapshotBytes is the most memory that a game's snapshots may take, and machineShare the most of the machine's.
	maxSnapshotBytes = 2 << 30
	machineShare     = 4
	// maxSnapshots keeps many checkpoints from becoming as many processes.
	maxSnapshots = 64
)

// thin ends the snapshots that the series can do without, and then those that are over the budget.
func (s *Snapshots) thin() {
	series, _ := s.byKind()
	var ticks []int64
	for _, snapshot := range series {
		ticks = append(ticks, snapshot.Tick)
	}
	ticks = thinned(ticks)
	s.drop(func(snapshot *Snapshot) bool {
		return slices.Contains(series, snapshot) && !slices.Contains(ticks, snapshot.Tick)
	})

	// The series goes before the checkpoints, except for its latest, and the oldest of each goes first.
	series, checkpoints := s.byKind()
	older := max(len(series)-1, 0)
	order := slices.Concat(series[:older], checkpoints, series[older:])
	for len(order) > maxSnapshots || isOverBudget(order) {
		s.drop(func(snapshot *Snapshot) bool { return snapshot == order[0] })
		order = order[1:]
	}
}

func (s *Snapshots) byKind() (series, checkpoints []*Snapshot) {
	for _, snapshot := range s.list() {
		if snapshot.Checkpoint == "" {
			series = append(series, snapshot)
		} else {
			checkpoints = append(checkpoints, snapshot)
		}
	}
	return series, checkpoints
}

// thinned returns those of some ascending ticks that a series keeps. It drops one if the gap that leaves is
// no longer than the way from there to the last. So a rewind replays about as many ticks as it goes back, at most.
func thinned(ticks []int64) []int64 {
	var kept []int64
	for i, tick := range ticks {
		isEnd := i == 0 || i == len(ticks)-1
		if isEnd || ticks[i+1]-kept[len(kept)-1] > ticks[len(ticks)-1]-ticks[i+1] {
			kept = append(kept, tick)
		}
	}
	return kept
}

// isOverBudget counts a page that several processes share in equal parts for each.
func isOverBudget(snapshots []*Snapshot) bool {
	budget := min(maxSnapshotBytes, readBytes("/proc/meminfo", "MemTotal")/machineShare)
	total := func(file, field string) (bytes int64) {
		for _, snapshot := range snapshots {
			bytes += readBytes(fmt.Sprintf("/proc/%d/%s", snapshot.process.Pid, file), field)
		}
		return bytes
	}
	// The first figure counts shared pages in full, but is far cheaper to get.
	return total("status", "VmRSS") > budget && total("smaps_rollup", "Pss") > budget
}

// readBytes returns a size that a file of /proc gives in kB, or 0.
func readBytes(path, field string) int64 {
	text, _ := os.ReadFile(path) // A process that has ended takes no memory.
	for line := range strings.Lines(string(text)) {
		var size int64
		if _, err := fmt.Sscanf(line, field+": %d kB", &size); err == nil {
			return size << 10
		}
	}
	return 0
}
