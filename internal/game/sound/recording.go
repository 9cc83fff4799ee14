package sound

import (
	"encoding/binary"
	"math"
	"time"
)

// Recording is the sound of some ticks.
type Recording struct {
	// Rate is the number of frames in a second.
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

func (r Recording) frames() int {
	n := 0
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
			peak = max(peak, math.Abs(s))
			squares += s * s
		}
	}
	samples := max(1, channels*r.frames())
	return peak, math.Sqrt(squares / float64(samples))
}

// These describe the WAV files that a Recording gives.
const (
	wavHeaderBytes = 44
	wavSampleBits  = 16
	wavFrameBytes  = channels * wavSampleBits / 8
)

// WAV returns the recording as a 16-bit stereo WAV file.
func (r Recording) WAV() []byte {
	dataBytes := r.frames() * wavFrameBytes
	out := make([]byte, 0, wavHeaderBytes+dataBytes)
	out = appendWAVHeader(out, r.Rate, dataBytes)
	for _, b := range r.blocks {
		if b.samples == nil {
			// The slice's spare capacity is all zeros, which is silence.
			out = out[:len(out)+b.frames*wavFrameBytes]
		}
		for _, s := range b.samples {
			out = binary.LittleEndian.AppendUint16(out, uint16(s))
		}
	}
	return out
}

func appendWAVHeader(out []byte, rate, dataBytes int) []byte {
	const (
		// chunkHeaderBytes is a chunk's name and size, which that size does not count.
		chunkHeaderBytes = 8
		formatChunkBytes = 16
		integerPCM       = 1
	)
	le := binary.LittleEndian
	out = append(out, "RIFF"...)
	out = le.AppendUint32(out, uint32(wavHeaderBytes-chunkHeaderBytes+dataBytes))
	out = append(out, "WAVE"...)

	out = append(out, "fmt "...)
	out = le.AppendUint32(out, formatChunkBytes)
	out = le.AppendUint16(out, integerPCM)
	out = le.AppendUint16(out, channels)
	out = le.AppendUint32(out, uint32(rate))
	out = le.AppendUint32(out, uint32(rate*wavFrameBytes))
	out = le.AppendUint16(out, wavFrameBytes)
	out = le.AppendUint16(out, wavSampleBits)

	out = append(out, "data"...)
	return le.AppendUint32(out, uint32(dataBytes))
}
