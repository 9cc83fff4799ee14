package sound

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

// A source is given readPatience to deliver a tick's samples, so that a slow
// decoder loses none. One that takes longer is waiting for something, perhaps
// the game itself, and from then on is given only livePatience.
const (
	readPatience = 2 * time.Second
	livePatience = 2 * time.Millisecond
)

// Voice is one source on a Device. It has the methods that the engine expects
// of a real device's player, and any goroutine may call them.
type Voice struct {
	device *Device
	id     int // Guarded by the device's lock.

	// reading is held while the source is in use, and is taken before mu.
	reading sync.Mutex
	source  io.Reader
	chunk   []byte

	mu      sync.Mutex
	buffer  []byte // Read, and not yet played.
	offset  int64  // Where in the source the buffer starts.
	ended   bool   // The source has no more.
	err     error
	playing bool
	volume  float64
	started int64

	// These belong to the goroutine that calls Advance.
	filling chan struct{} // Closed when the read in progress is over.
	live    bool
}

// Player is how a voice is.
type Player struct {
	ID       int
	Playing  bool
	Position time.Duration
	Volume   float64
	Started  int64 // The tick in which it was last started.
}

func (v *Voice) describe() Player {
	position := v.Position()
	v.mu.Lock()
	defer v.mu.Unlock()
	return Player{v.id, v.playing, position, v.volume, v.started}
}

// Play starts the voice, unless its source is used up.
func (v *Voice) Play() {
	v.mu.Lock()
	if !v.playing && (!v.ended || len(v.buffer) >= frameBytes) {
		v.playing, v.started = true, v.device.tick()
	}
	v.mu.Unlock()
	v.device.list(v)
}

// Pause stops the voice where it is.
func (v *Voice) Pause() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.playing = false
}

// PauseAndStopReading is Pause, as a stopped voice never reads.
func (v *Voice) PauseAndStopReading() { v.Pause() }

// Close is Pause.
func (v *Voice) Close() error {
	v.Pause()
	return nil
}

// IsPlaying reports whether the voice will sound in the next tick.
func (v *Voice) IsPlaying() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.playing
}

// Volume returns the factor by which samples are scaled.
func (v *Voice) Volume() float64 {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.volume
}

// SetVolume sets the factor by which samples are scaled.
func (v *Voice) SetVolume(volume float64) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.volume = volume
}

// BufferedSize returns how many bytes have been read and not played.
func (v *Voice) BufferedSize() int {
	v.mu.Lock()
	defer v.mu.Unlock()
	return len(v.buffer)
}

// SetBufferSize does nothing: a voice reads each tick's samples as it needs them.
func (*Voice) SetBufferSize(int) {}

// Err returns the error that the source failed with, if it has.
func (v *Voice) Err() error {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.err
}

// Position returns how far into the source the voice has played.
func (v *Voice) Position() time.Duration {
	v.mu.Lock()
	defer v.mu.Unlock()
	return duration(v.offset/frameBytes, v.device.rate)
}

func duration(frames int64, rate int) time.Duration {
	whole, rest := frames/int64(rate), frames%int64(rate)
	return time.Duration(whole)*time.Second + time.Duration(rest)*time.Second/time.Duration(rate)
}

// Seek moves the source, and drops what has been read from it.
func (v *Voice) Seek(offset int64, whence int) (int64, error) {
	seeker, ok := v.source.(io.Seeker)
	if !ok {
		return 0, errors.New("the source cannot seek")
	}
	v.reading.Lock()
	defer v.reading.Unlock()
	position, err := seeker.Seek(offset, whence)
	if err == nil {
		v.mu.Lock()
		defer v.mu.Unlock()
		v.buffer, v.offset, v.ended = nil, position, false
	}
	return position, err
}

// mixInto adds the voice's next samples to mix.
func (v *Voice) mixInto(mix []float32) {
	// One frame more shows whether this tick is the last.
	v.await(4*len(mix) + frameBytes)

	v.mu.Lock()
	defer v.mu.Unlock()
	size := min(4*len(mix), len(v.buffer)/frameBytes*frameBytes)
	volume := float32(v.volume)
	for i, samples := 0, v.buffer[:size]; i < len(mix) && len(samples) >= 4; i, samples = i+1, samples[4:] {
		// The conversion keeps CPUs that fuse a multiply and an add from differing.
		mix[i] += float32(volume * math.Float32frombits(binary.LittleEndian.Uint32(samples)))
	}
	v.buffer = v.buffer[:copy(v.buffer, v.buffer[size:])]
	v.offset += int64(size)
	if v.ended && len(v.buffer) < frameBytes {
		v.playing = false
	}
}

// await has the buffer filled on another goroutine, since a source may block.
func (v *Voice) await(size int) {
	if v.filling == nil {
		done := make(chan struct{})
		v.filling = done
		go func() {
			defer close(done)
			v.fill(size)
		}()
	}
	patience := readPatience
	if v.live {
		patience = livePatience
	}
	timer := realtime.NewTimer(patience)
	defer timer.Stop()
	select {
	case <-v.filling:
		v.filling = nil
	case <-timer.C:
		v.live = true
	}
}

// fill reads until the buffer has size bytes or the source has none to give.
func (v *Voice) fill(size int) {
	v.reading.Lock()
	defer v.reading.Unlock()
	for {
		v.mu.Lock()
		missing, ended := size-len(v.buffer), v.ended
		v.mu.Unlock()
		if missing <= 0 || ended {
			return
		}
		missing = (missing + frameBytes - 1) / frameBytes * frameBytes
		v.chunk = slices.Grow(v.chunk[:0], missing)
		chunk := v.chunk[:missing]
		clear(chunk) // A source may count on that, or report more than it wrote.
		n, err := v.source.Read(chunk)

		v.mu.Lock()
		v.buffer, v.ended = append(v.buffer, chunk[:n]...), err != nil
		if err != nil && !errors.Is(err, io.EOF) {
			v.err = err
		}
		v.mu.Unlock()
		if n == 0 {
			return
		}
	}
}
