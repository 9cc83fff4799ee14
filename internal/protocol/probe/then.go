package probe

import (
	"cmp"
	"slices"
)

// MaxValues is how many Values a Result has at most.
const MaxValues = 100

// Then returns the result of one Play for the ticks of r and those of a later result. Neither may have tracked
// the player. Its Hits are sorted, so that it does not show where the ticks were parted.
func (r Result) Then(later Result) Result {
	both := later
	both.Hits = slices.Concat(r.Hits, later.Hits)
	slices.Sort(both.Hits)

	both.Asked = slices.Concat(r.Asked, later.Asked)
	slices.SortFunc(both.Asked, CompareQuestions)
	both.Asked = slices.Compact(both.Asked)

	both.Values = slices.Clone(r.Values)
	for _, value := range later.Values {
		both.AddValue(value)
	}
	both.Peaks = slices.Clone(r.Peaks)
	for _, peak := range later.Peaks {
		both.AddPeak(peak)
	}
	return both
}

// AddValue adds one of Values, if it is new and there is room.
func (r *Result) AddValue(value string) {
	if len(r.Values) < MaxValues && !slices.Contains(r.Values, value) {
		r.Values = append(r.Values, value)
	}
}

// AddPeak takes in a peak of later ticks. It is kept if it is the highest so far of its name and direction.
func (r *Result) AddPeak(peak Peak) {
	i := slices.IndexFunc(r.Peaks, func(p Peak) bool { return p.Name == peak.Name && p.Low == peak.Low })
	switch {
	case i < 0:
		r.Peaks = append(r.Peaks, peak)
	case peak.Height > r.Peaks[i].Height:
		r.Peaks[i] = peak
	default:
		r.Peaks[i].Holds = peak.Holds && peak.Height == r.Peaks[i].Height
	}
}

// CompareQuestions gives the order of Result.Asked.
func CompareQuestions(a, b Question) int {
	return cmp.Or(cmp.Compare(a.Device, b.Device), cmp.Compare(a.Index, b.Index))
}
