package sound

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

// A source is given readTimeout to deliver a tick's samples, so that a slow
// decoder loses none. One that takes longer is waiting for something, perhaps
// the game itself, and from then on is given only liveReadTimeout.
const (
	readTimeout     = 2 * time.Second
	liveReadTimeout = 2 * time.Millisecond
)

// wholeFrames rounds a number of bytes down to whole frames.
func wholeFrames(size int) int { return size / frameBytes * frameBytes }

// mixInto adds the voice's next samples to mix. The caller must hold the device's playMu.
func (v *Voice) mixInto(mix []float32) {
	wanted := len(mix) * sampleBytes
	// One frame more shows whether this tick is the last.
	v.awaitFill(wanted + frameBytes)

	v.mu.Lock()
	defer v.mu.Unlock()
	size := min(wanted, wholeFrames(len(v.buffer)))
	addSamples(mix, v.buffer[:size], float32(v.volume))
	left := copy(v.buffer, v.buffer[size:])
	v.buffer = v.buffer[:left]
	v.offset += int64(size)
	if v.usedUp() {
		v.playing = false
	}
}

// addSamples adds encoded samples to the start of mix.
func addSamples(mix []float32, encoded []byte, volume float32) {
	for i := 0; i < len(mix) && len(encoded) >= sampleBytes; i++ {
		sample := math.Float32frombits(binary.LittleEndian.Uint32(encoded))
		// The conversion keeps CPUs that fuse a multiply and an add from differing.
		mix[i] += float32(volume * sample)
		encoded = encoded[sampleBytes:]
	}
}

// awaitFill has the buffer filled on another goroutine, since a source may block, and waits for a limited time.
// If an earlier fill is still in progress, it waits for that one instead.
func (v *Voice) awaitFill(size int) {
	if v.fillDone == nil {
		done := make(chan struct{})
		v.fillDone = done
		go func() {
			defer close(done)
			v.fill(size)
		}()
	}
	timeout := readTimeout
	if v.live {
		timeout = liveReadTimeout
	}
	timer := realtime.NewTimer(timeout)
	defer timer.Stop()
	select {
	case <-v.fillDone:
		v.fillDone = nil
	case <-timer.C:
		v.live = true
	}
}

// fill reads until the buffer has size bytes or the source has none to give.
func (v *Voice) fill(size int) {
	v.sourceMu.Lock()
	defer v.sourceMu.Unlock()
	for {
		missing := v.missing(size)
		if missing == 0 {
			return
		}
		// A source may count on getting zeros, or report more than it wrote.
		v.chunk = zeroed(v.chunk, missing)
		n, err := v.source.Read(v.chunk)
		v.store(v.chunk[:n], err)
		if n == 0 {
			return
		}
	}
}

// missing returns how many bytes to read for the buffer to have size bytes, rounded up to whole frames.
// It returns 0 if the source has ended.
func (v *Voice) missing(size int) int {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.ended || len(v.buffer) >= size {
		return 0
	}
	return wholeFrames(size - len(v.buffer) + frameBytes - 1)
}

// store notes the result of one read from the source.
func (v *Voice) store(data []byte, err error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.buffer = append(v.buffer, data...)
	v.ended = err != nil
	if err != nil && !errors.Is(err, io.EOF) {
		v.err = err
	}
}
