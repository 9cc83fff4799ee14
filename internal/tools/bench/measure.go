package main

import (
	"slices"
	"time"
)

// measure takes one measurement.
type measure func() (float64, error)

// medians takes each measurement several times, and returns the median of each. The measures take turns, so that a
// slow spell of the machine falls on all of them.
func medians(runs int, measures ...measure) ([]float64, error) {
	samples := make([][]float64, len(measures))
	for range runs {
		for i, take := range measures {
			value, err := take()
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], value)
		}
	}
	results := make([]float64, len(measures))
	for i, values := range samples {
		results[i] = median(values)
	}
	return results, nil
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return sorted[len(sorted)/2]
}

func milliseconds(d time.Duration) float64 {
	return 1e3 * d.Seconds()
}
