// Package sound is a sound card whose clock is the game's ticks.
//
// Sources are stereo float32, little-endian, as the engine gives them to a real
// device.
package sound

import (
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ebipilot/ebipilot/internal/game/determinism"
)

const (
	channels    = 2
	sampleBytes = 4
	// frameBytes is the size of a frame, which is one sample for each channel.
	frameBytes = channels * sampleBytes
	// keepStopped is how many voices that no longer play are still listed.
	keepStopped = 100
)

// Device mixes its voices one tick at a time. Any goroutine may use it.
type Device struct {
	// rate is the number of frames in a second.
	rate int
	tick func() int64
	// currentCall is determinism.CurrentCall, except in tests.
	currentCall func() (determinism.Call, bool)
	// starts counts the times that a voice has been started.
	starts atomic.Int64

	// mu guards the four fields below. It is taken before any voice's lock.
	mu sync.Mutex
	// voices has the voices that have been played, in the order that they first were.
	voices []*Voice
	// lastID is the ID that was last given to a voice.
	lastID int
	// mayBePlaying is false when no voice is playing, which saves asking each of them.
	mayBePlaying bool
	// err is the first error that a voice's source failed with.
	err error

	// playMu is held while sound is played, and guards the fields from here on. It is taken before mu.
	playMu sync.Mutex
	// audible is what Advance was last told.
	audible bool
	wait    waitProgress
	// remainder is the fraction of a frame that the ticks so far have not played, in units of 1/tps.
	remainder int
	mix       []float32
	playing   []*Voice
	tape      tape
	speaker   speaker
}

// NewDevice returns a device with a sample rate. tick tells it the game's tick.
// open, which may be nil, starts a real device when there is something to hear.
func NewDevice(rate int, tick func() int64, open OpenSpeaker) *Device {
	return &Device{
		rate:        rate,
		tick:        tick,
		currentCall: determinism.CurrentCall,
		speaker:     speaker{open: open, rate: rate},
	}
}

// NewVoice returns a stopped voice for a source that stands at offset bytes.
func (d *Device) NewVoice(source io.Reader, offset int64) *Voice {
	return &Voice{device: d, source: source, offset: offset, volume: 1}
}

// register notes a voice that is about to play, and gives it an ID if it has none.
func (d *Device) register(v *Voice, started bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if started {
		v.serial = d.starts.Add(1)
	}
	d.mayBePlaying = true
	if v.id == 0 {
		d.lastID++
		v.id = d.lastID
	}
	if !slices.Contains(d.voices, v) {
		d.voices = append(d.voices, v)
	}
}

// noteError keeps a source's error, unless there has been one before.
func (d *Device) noteError(err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.err == nil {
		d.err = err
	}
}

// Err returns the first error that the source of a playing voice has failed with, if there is one.
func (d *Device) Err() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.err
}

// Advance plays one tick's worth of every voice. If audible is set, the mix also
// goes to the real device.
func (d *Device) Advance(tps int, audible bool) {
	d.playMu.Lock()
	defer d.playMu.Unlock()
	d.audible = audible
	d.remainder += d.rate
	frames := d.remainder / tps
	d.remainder %= tps
	d.play(frames)
}

// play plays some frames of every voice. The caller must hold playMu.
func (d *Device) play(frames int) {
	d.findPlaying()
	if len(d.playing) == 0 {
		d.tape.record(d.tick(), frames, nil, d.rate)
		return
	}
	d.mix = zeroed(d.mix, frames*channels)
	for _, v := range d.playing {
		v.mixInto(d.mix)
		if err := v.Err(); err != nil {
			d.noteError(err)
		}
	}
	d.tape.record(d.tick(), frames, d.mix, d.rate)
	if d.audible {
		d.speaker.queue(d.mix)
	}
}

// zeroed returns n zeros, in the memory of s if that is large enough.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// findPlaying fills d.playing, and forgets the oldest of the stopped voices.
func (d *Device) findPlaying() {
	d.playing = d.playing[:0]
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.mayBePlaying {
		return
	}
	for _, v := range d.voices {
		if v.IsPlaying() {
			d.playing = append(d.playing, v)
		}
	}
	d.mayBePlaying = len(d.playing) > 0
	excess := len(d.voices) - len(d.playing) - keepStopped
	if excess <= 0 {
		return
	}
	d.voices = slices.DeleteFunc(d.voices, func(v *Voice) bool {
		if excess == 0 || v.IsPlaying() {
			return false
		}
		excess--
		return true
	})
}

// Players describes the voices that are playing or lately were.
func (d *Device) Players() []Player {
	d.mu.Lock()
	defer d.mu.Unlock()
	players := make([]Player, len(d.voices))
	for i, v := range d.voices {
		players[i] = v.describe()
	}
	return players
}

// Hash stands for all the sound that has been played.
func (d *Device) Hash() uint64 {
	d.playMu.Lock()
	defer d.playMu.Unlock()
	return d.tape.hash
}

// Recording returns what was played in tick since and later, as far as it is
// still kept.
func (d *Device) Recording(since int64) Recording {
	d.playMu.Lock()
	defer d.playMu.Unlock()
	return d.tape.from(since, d.rate)
}
