package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"sort"
	"time"
)

// tapeSeconds is how much of the latest sound is kept.
const tapeSeconds = 300

// block is one tick's sound, as 16-bit samples. It never changes.
type block struct {
	tick    int64
	frames  int
	samples []int16 // Nil for silence.
}

type tape struct {
	blocks []block
	frames int
}

func (t *tape) record(tick int64, frames int, mix []float32, rate int) {
	b := block{tick: tick, frames: frames}
	if mix != nil {
		b.samples = make([]int16, len(mix))
	}
	for i, s := range mix {
		b.samples[i] = quantise(s)
	}
	t.blocks, t.frames = append(t.blocks, b), t.frames+frames
	for t.frames > tapeSeconds*rate {
		t.frames -= t.blocks[0].frames
		t.blocks[0] = block{}
		t.blocks = t.blocks[1:]
	}
}

// quantise rounds to the nearest, and gives silence for what is not a number.
func quantise(s float32) int16 {
	switch v := float64(s) * math.MaxInt16; {
	case v > -math.MaxInt16 && v < math.MaxInt16:
		return int16(v + math.Copysign(0.5, v))
	case v > 0:
		return math.MaxInt16
	case v < 0:
		return -math.MaxInt16
	}
	return 0
}

func (t *tape) from(since int64, rate int) Recording {
	first := sort.Search(len(t.blocks), func(i int) bool { return t.blocks[i].tick >= since })
	return Recording{rate, slices.Clone(t.blocks[first:])}
}

// Recording is the sound of some ticks.
type Recording struct {
	Rate   int
	blocks []block
}

// FirstTick returns the tick that the recording starts with, or 0 if it is empty.
func (r Recording) FirstTick() int64 {
	if len(r.blocks) == 0 {
		return 0
	}
	return r.blocks[0].tick
}

func (r Recording) frames() (n int) {
	for _, b := range r.blocks {
		n += b.frames
	}
	return n
}

// Length returns how long the recording plays.
func (r Recording) Length() time.Duration { return duration(int64(r.frames()), r.Rate) }

// Levels returns the largest sample and the root mean square of all, where 1
// is full scale.
func (r Recording) Levels() (peak, rms float64) {
	var squares float64
	for _, b := range r.blocks {
		for _, sample := range b.samples {
			s := float64(sample) / math.MaxInt16
			peak, squares = max(peak, math.Abs(s)), squares+s*s
		}
	}
	return peak, math.Sqrt(squares / float64(max(1, channels*r.frames())))
}

// WAV returns the recording as a 16-bit stereo WAV file.
func (r Recording) WAV() []byte {
	const (
		headerSize = 44
		blockAlign = channels * 2
	)
	le, size := binary.LittleEndian, r.frames()*blockAlign
	out := make([]byte, 0, headerSize+size)
	out = le.AppendUint32(append(out, "RIFF"...), uint32(headerSize-8+size))
	out = le.AppendUint32(append(out, "WAVEfmt "...), 16)
	out = le.AppendUint16(le.AppendUint16(out, 1), channels) // 1 is integer PCM.
	out = le.AppendUint32(le.AppendUint32(out, uint32(r.Rate)), uint32(r.Rate*blockAlign))
	out = le.AppendUint16(le.AppendUint16(out, blockAlign), 16)
	out = le.AppendUint32(append(out, "data"...), uint32(size))
	for _, b := range r.blocks {
		if b.samples == nil {
			out = out[:len(out)+b.frames*blockAlign]
		}
		for _, s := range b.samples {
			out = le.AppendUint16(out, uint16(s))
		}
	}
	return out
}
