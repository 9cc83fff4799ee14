package film

import (
	"bytes"
	"cmp"
	"slices"
)

type rgb [3]byte

// colorCount is a colour with the number of pixels that have it.
type colorCount struct {
	color rgb
	count int
}

// bucket is colours that are to be shown as their mean.
type bucket struct {
	colors []colorCount
	mean   [3]float64
	// channel is the channel in which the colours are furthest from the mean, and squaredError how far that is.
	channel      int
	squaredError float64
}

func newBucket(colors []colorCount) bucket {
	b := bucket{colors: colors}
	for channel := range b.mean {
		var pixels, sum, squaredError float64
		for _, c := range colors {
			pixels += float64(c.count)
			sum += float64(c.count) * float64(c.color[channel])
		}
		b.mean[channel] = sum / pixels
		for _, c := range colors {
			distance := float64(c.color[channel]) - b.mean[channel]
			squaredError += float64(c.count) * distance * distance
		}
		if squaredError > b.squaredError {
			b.channel = channel
			b.squaredError = squaredError
		}
	}
	return b
}

// split divides a bucket at the mean of its channel. It reorders the bucket's colours.
func (b bucket) split() (below, above bucket) {
	boundary := 0
	for i, c := range b.colors {
		if float64(c.color[b.channel]) < b.mean[b.channel] {
			b.colors[i], b.colors[boundary] = b.colors[boundary], b.colors[i]
			boundary++
		}
	}
	return newBucket(b.colors[:boundary]), newBucket(b.colors[boundary:])
}

func (b bucket) meanColor() rgb {
	var color rgb
	for channel, mean := range b.mean {
		color[channel] = byte(mean + 0.5)
	}
	return color
}

// quantize returns a palette of at most size colours for pixels that have been counted by colour, and each
// colour's index in it. If they all fit, it is exact. It keeps splitting the bucket with the largest error.
func quantize(counts map[rgb]int, size int) (palette []rgb, indexOf map[rgb]byte) {
	if len(counts) == 0 {
		return nil, nil
	}
	colors := make([]colorCount, 0, len(counts))
	for color, count := range counts {
		colors = append(colors, colorCount{color: color, count: count})
	}
	// Sorting keeps the result from depending on the map's order.
	slices.SortFunc(colors, func(a, b colorCount) int { return bytes.Compare(a.color[:], b.color[:]) })

	buckets := []bucket{newBucket(colors)}
	for len(buckets) < min(size, len(colors)) {
		slices.SortStableFunc(buckets, func(a, b bucket) int { return cmp.Compare(b.squaredError, a.squaredError) })
		below, above := buckets[0].split()
		buckets = append(buckets[1:], below, above)
	}

	indexOf = make(map[rgb]byte, len(colors))
	for i, b := range buckets {
		palette = append(palette, b.meanColor())
		for _, c := range b.colors {
			indexOf[c.color] = byte(i)
		}
	}
	return palette, indexOf
}
