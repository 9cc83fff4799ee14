package renderqueue

import "image"

// maxRectangles is how many rectangles a region has at most.
const maxRectangles = 12

// region is a part of a texture. It has every pixel that was added to it, and may have
// more, which makes the queue keep or run a job that it could have done without.
//
// The engine packs many images into one texture. Without regions, each of them would
// seem to depend on all the others.
type region []image.Rectangle

func (r region) overlaps(other image.Rectangle) bool {
	for _, part := range r {
		if part.Overlaps(other) {
			return true
		}
	}
	return false
}

func (r region) overlapsRegion(other region) bool {
	for _, part := range other {
		if r.overlaps(part) {
			return true
		}
	}
	return false
}

func (r *region) add(added image.Rectangle) {
	for _, part := range *r {
		if added.In(part) {
			return
		}
	}
	if len(*r) < maxRectangles {
		*r = append(*r, added)
		return
	}
	nearest := &(*r)[r.nearest(added)]
	*nearest = nearest.Union(added)
}

// nearest returns the index of the rectangle that has to grow least to take in another.
func (r region) nearest(other image.Rectangle) int {
	best := 0
	var bestGrowth int64
	for i, part := range r {
		growth := areaOf(part.Union(other)) - areaOf(part)
		if i == 0 || growth < bestGrowth {
			best = i
			bestGrowth = growth
		}
	}
	return best
}

func areaOf(r image.Rectangle) int64 { return int64(r.Dx()) * int64(r.Dy()) }
