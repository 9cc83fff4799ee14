package sound

import (
	"math"
	"slices"
	"sort"
)

const (
	// tapeSeconds is how much of the latest sound is kept.
	tapeSeconds = 300
	// hashMultiplier is the prime of the 64-bit FNV hash.
	hashMultiplier = 0x100000001b3
)

// block is one tick's sound. It never changes, so recordings can share it.
type block struct {
	tick   int64
	frames int
	// samples is nil if the tick was silent.
	samples []int16
}

// tape keeps the latest sound, for recordings.
type tape struct {
	blocks []block
	// frames is the total of the blocks' frames.
	frames int
	// hash stands for all that has been recorded, apart from silence.
	hash uint64
}

// record adds a tick's sound, and drops what no longer fits. A nil mix is silence.
func (t *tape) record(tick int64, frames int, mix []float32, rate int) {
	b := block{tick: tick, frames: frames}
	if mix != nil {
		b.samples = make([]int16, len(mix))
	}
	for i, s := range mix {
		b.samples[i] = quantise(s)
		if b.samples[i] != 0 {
			t.hash = (t.hash ^ uint64(uint16(b.samples[i])) ^ uint64(i)<<16) * hashMultiplier
		}
	}
	t.blocks = append(t.blocks, b)
	t.frames += frames
	for t.frames > tapeSeconds*rate {
		t.frames -= t.blocks[0].frames
		t.blocks[0] = block{} // This lets its samples be garbage collected.
		t.blocks = t.blocks[1:]
	}
}

// quantise returns the nearest 16-bit sample, or silence for what is not a number.
func quantise(s float32) int16 {
	v := float64(s) * math.MaxInt16
	switch {
	case v > -math.MaxInt16 && v < math.MaxInt16:
		return int16(v + math.Copysign(0.5, v))
	case v > 0:
		return math.MaxInt16
	case v < 0:
		return -math.MaxInt16
	}
	return 0
}

// from returns the sound of tick since and later.
func (t *tape) from(since int64, rate int) Recording {
	first := sort.Search(len(t.blocks), func(i int) bool { return t.blocks[i].tick >= since })
	return Recording{Rate: rate, blocks: slices.Clone(t.blocks[first:])}
}
