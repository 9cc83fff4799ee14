package film

import (
	"bytes"
	"cmp"
	"slices"
)

type rgb [3]byte

type weighted struct {
	rgb
	count int
}

// bucket is colours that are to be shown as their mean.
type bucket struct {
	colors []weighted
	mean   [3]float64
	// spread is the squared error along axis, the channel that has the most.
	spread float64
	axis   int
}

func bucketOf(colors []weighted) bucket {
	b := bucket{colors: colors}
	for axis := range 3 {
		var n, sum, spread float64
		for _, c := range colors {
			n, sum = n+float64(c.count), sum+float64(c.count)*float64(c.rgb[axis])
		}
		b.mean[axis] = sum / n
		for _, c := range colors {
			off := float64(c.rgb[axis]) - b.mean[axis]
			spread += float64(c.count) * off * off
		}
		if spread > b.spread {
			b.spread, b.axis = spread, axis
		}
	}
	return b
}

// quantize returns a palette of at most size colours, and each colour's place in
// it. If they all fit, it is exact. It keeps splitting the worst bucket at its mean.
func quantize(counts map[rgb]int, size int) (palette []rgb, places map[rgb]byte) {
	if len(counts) == 0 {
		return nil, nil
	}
	colors := make([]weighted, 0, len(counts))
	for c, n := range counts {
		colors = append(colors, weighted{c, n})
	}
	slices.SortFunc(colors, func(a, b weighted) int { return bytes.Compare(a.rgb[:], b.rgb[:]) })
	buckets := []bucket{bucketOf(colors)}
	for len(buckets) < min(size, len(colors)) {
		slices.SortStableFunc(buckets, func(a, b bucket) int { return cmp.Compare(b.spread, a.spread) })
		worst, low := buckets[0], 0
		for i, c := range worst.colors {
			if float64(c.rgb[worst.axis]) < worst.mean[worst.axis] {
				worst.colors[i], worst.colors[low] = worst.colors[low], c
				low++
			}
		}
		buckets = append(buckets[1:], bucketOf(worst.colors[:low]), bucketOf(worst.colors[low:]))
	}
	places = make(map[rgb]byte, len(colors))
	for i, b := range buckets {
		palette = append(palette, rgb{byte(b.mean[0] + 0.5), byte(b.mean[1] + 0.5), byte(b.mean[2] + 0.5)})
		for _, c := range b.colors {
			places[c.rgb] = byte(i)
		}
	}
	return palette, places
}
