// Package sound is a sound card whose clock is the game's ticks.
//
// Sources are stereo float32, little-endian, as the engine gives them to a real
// device.
package sound

import (
	"io"
	"slices"
	"sync"
)

const (
	channels   = 2
	frameBytes = channels * 4
	// keepStopped is how many voices that no longer play are still listed.
	keepStopped = 100
)

// Device mixes its voices one tick at a time. Any goroutine may use it, but
// only one may call Advance.
type Device struct {
	rate int
	tick func() int64

	mu       sync.Mutex
	voices   []*Voice // Those that have been played, in the order that they first were.
	played   int
	sounding bool // A voice may be playing.

	// These belong to the goroutine that calls Advance.
	owed    int // A fraction of a frame, in units of 1/tps.
	mix     []float32
	playing []*Voice
	tape    tape
	speaker speaker
}

// NewDevice returns a device with a sample rate. tick tells it the game's tick.
// open, which may be nil, starts a real device when there is something to hear.
func NewDevice(rate int, tick func() int64, open OpenSpeaker) *Device {
	return &Device{rate: rate, tick: tick, speaker: speaker{open: open, rate: rate}}
}

// NewVoice returns a stopped voice for a source that stands at offset bytes.
func (d *Device) NewVoice(source io.Reader, offset int64) *Voice {
	return &Voice{device: d, source: source, offset: offset, volume: 1}
}

// list notes a voice that is about to play.
func (d *Device) list(v *Voice) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.sounding = true; v.id == 0 {
		d.played++
		v.id = d.played
	}
	if !slices.Contains(d.voices, v) {
		d.voices = append(d.voices, v)
	}
}

// Advance plays one tick's worth of every voice. If audible is set, the mix also
// goes to the real device.
func (d *Device) Advance(tps int, audible bool) {
	d.owed += d.rate
	frames := d.owed / tps
	d.owed %= tps

	d.findPlaying()
	if len(d.playing) == 0 {
		d.tape.record(d.tick(), frames, nil, d.rate)
		return
	}
	d.mix = slices.Grow(d.mix[:0], frames*channels)[:frames*channels]
	clear(d.mix)
	for _, v := range d.playing {
		v.mixInto(d.mix)
	}
	d.tape.record(d.tick(), frames, d.mix, d.rate)
	if audible {
		d.speaker.queue(d.mix)
	}
}

// findPlaying fills playing, and forgets the voices that stopped longest ago.
func (d *Device) findPlaying() {
	d.playing = d.playing[:0]
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.sounding {
		return
	}
	for _, v := range d.voices {
		if v.IsPlaying() {
			d.playing = append(d.playing, v)
		}
	}
	d.sounding = len(d.playing) > 0
	if excess := len(d.voices) - len(d.playing) - keepStopped; excess > 0 {
		d.voices = slices.DeleteFunc(d.voices, func(v *Voice) bool {
			drop := excess > 0 && !v.IsPlaying()
			if drop {
				excess--
			}
			return drop
		})
	}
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

// Recording returns what was played in tick since and later, as far as it is
// still kept. Only the goroutine that calls Advance may call it; the result can
// then be used anywhere.
func (d *Device) Recording(since int64) Recording { return d.tape.from(since, d.rate) }
