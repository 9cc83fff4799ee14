package process

import "slices"

// maxSnapshots keeps many checkpoints from becoming as many processes.
const maxSnapshots = 64

// thin ends the snapshots that the series can do without, and then those that are over the budget.
func (s *Snapshots) thin() {
	// The game cannot go back to those of hidden replays, so they are a series of their own.
	for _, hidden := range []bool{false, true} {
		series, _ := s.byKind()
		s.thinSeries(slices.DeleteFunc(series, func(snapshot *Snapshot) bool { return snapshot.hidden != hidden }))
	}

	// The series goes before the checkpoints, except for its latest, and the longest unused of each goes first.
	series, checkpoints := s.byKind()
	older := max(len(series)-1, 0)
	order := slices.Concat(series[:older], checkpoints, series[older:])
	for len(order) > maxSnapshots || isOverBudget(order) {
		s.drop(func(snapshot *Snapshot) bool { return snapshot == order[0] })
		order = order[1:]
	}
}

func (s *Snapshots) thinSeries(series []*Snapshot) {
	slices.SortStableFunc(series, byTick)
	var ticks []int64
	for _, snapshot := range series {
		ticks = append(ticks, snapshot.Tick)
	}
	ticks = thinned(ticks)
	s.drop(func(snapshot *Snapshot) bool {
		return slices.Contains(series, snapshot) && !slices.Contains(ticks, snapshot.Tick)
	})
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
