package sound

import (
	"errors"
	"io"
	"sync"
	"time"
)

// Voice is one source on a Device. It has the methods that the engine expects
// of a real device's player, and any goroutine may call them.
type Voice struct {
	device *Device
	// id is 0 until the voice is first played. The device's lock guards it.
	id int
	// serial is the device's count of starts as of the voice's last. The device's lock guards it.
	serial int64

	// sourceMu is held while source or chunk is in use. It is taken before mu.
	sourceMu sync.Mutex
	source   io.Reader
	// chunk is the memory that source reads into.
	chunk []byte

	// mu guards the fields from here to polls.
	mu sync.Mutex
	// buffer is what has been read from the source and not yet played.
	buffer []byte
	// offset is where in the source the buffer starts.
	offset int64
	// ended is set once the source has no more to give.
	ended   bool
	err     error
	playing bool
	volume  float64
	// started is the tick in which the voice was last started.
	started int64
	polls   polls

	// The device's playMu guards the fields from here on.

	// fillDone is closed when the read in progress is over. It is nil if there is none.
	fillDone chan struct{}
	// live is set once the source has taken longer than readTimeout.
	live bool
}

// Player describes a voice at one moment.
type Player struct {
	ID       int
	Playing  bool
	Position time.Duration
	Volume   float64
	// Started is the tick in which the voice was last started.
	Started int64

	serial int64
	voice  *Voice
}

// describe must be called with the device's lock held.
func (v *Voice) describe() Player {
	position := v.Position()
	v.mu.Lock()
	defer v.mu.Unlock()
	return Player{
		ID:       v.id,
		Playing:  v.playing,
		Position: position,
		Volume:   v.volume,
		Started:  v.started,
		serial:   v.serial,
		voice:    v,
	}
}

// usedUp reports whether the voice has no frame left to play. The caller must hold mu.
func (v *Voice) usedUp() bool {
	return v.ended && len(v.buffer) < frameBytes
}

// Play starts the voice, unless its source is used up.
func (v *Voice) Play() {
	v.mu.Lock()
	starts := !v.playing && !v.usedUp()
	if starts {
		v.playing = true
		v.started = v.device.tick()
	}
	v.mu.Unlock()
	v.device.register(v, starts)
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

// duration returns how long some frames play. It takes the whole seconds apart so as not to overflow.
func duration(frames int64, rate int) time.Duration {
	seconds := frames / int64(rate)
	rest := frames % int64(rate)
	return time.Duration(seconds)*time.Second + time.Duration(rest)*time.Second/time.Duration(rate)
}

// Seek moves the source, and drops what has been read from it.
func (v *Voice) Seek(offset int64, whence int) (int64, error) {
	seeker, ok := v.source.(io.Seeker)
	if !ok {
		return 0, errors.New("the source cannot seek")
	}
	v.sourceMu.Lock()
	defer v.sourceMu.Unlock()
	position, err := seeker.Seek(offset, whence)
	if err != nil {
		return position, err
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.buffer = nil
	v.offset = position
	v.ended = false
	return position, nil
}
