package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"testing"
	"testing/iotest"
	"time"
)

func pcm(samples ...float32) (data []byte) {
	for _, s := range samples {
		data = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(data, math.Float32bits(s)), math.Float32bits(s))
	}
	return data
}

// newDevice returns a device, and a function that runs ticks on it.
func newDevice(rate, tps int) (*Device, func(ticks int)) {
	var tick int64
	d := NewDevice(rate, func() int64 { return tick }, nil)
	return d, func(ticks int) {
		for range ticks {
			tick++
			d.Advance(tps, false)
		}
	}
}

// At any rate, and however the source splits its reads, a second of ticks plays
// a second of sound, and a voice stops in the tick that plays its last frame.
func TestTicksAreTheClock(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for range 50 {
		rate, tps := 200+random.IntN(2000), 1+random.IntN(150)
		frames := rate + 1 + random.IntN(rate)
		d, run := newDevice(rate, tps)
		splits := []func(io.Reader) io.Reader{iotest.HalfReader, iotest.OneByteReader, iotest.DataErrReader}
		v := d.NewVoice(splits[random.IntN(len(splits))](bytes.NewReader(make([]byte, frames*frameBytes))), 0)
		v.Play()
		if run(tps); v.Position() != time.Second {
			t.Fatalf("%d Hz at %d TPS: a second of ticks played %v", rate, tps, v.Position())
		}
		ticks := tps
		for ; v.IsPlaying(); ticks++ {
			run(1)
		}
		if want := (frames*tps + rate - 1) / rate; ticks != want {
			t.Fatalf("%d frames at %d Hz and %d TPS ended in tick %d, want %d", frames, rate, tps, ticks, want)
		}
	}
}

func TestMixAndWAV(t *testing.T) {
	d, run := newDevice(2, 1)
	loud, quiet := d.NewVoice(bytes.NewReader(pcm(0.75, -1, float32(math.NaN()))), 0), d.NewVoice(bytes.NewReader(pcm(1, 1)), 0)
	quiet.SetVolume(0.5)
	run(1)
	loud.Play()
	quiet.Play()
	run(2)

	want := []byte("RIFF\x3c\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x02\x00\x02\x00\x00\x00\x08\x00\x00\x00\x04\x00\x10\x00data\x18\x00\x00\x00" +
		"\x00\x00\x00\x00\x00\x00\x00\x00" + "\xff\x7f\xff\x7f\x00\xc0\x00\xc0" + "\x00\x00\x00\x00\x00\x00\x00\x00")
	if got := d.Recording(0).WAV(); !bytes.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}

	// A voice that has ended plays again only after a seek.
	if quiet.Play(); quiet.IsPlaying() {
		t.Error("a used-up voice is playing")
	}
	if _, err := quiet.Seek(frameBytes, io.SeekStart); err != nil || quiet.Position() != time.Second/2 {
		t.Errorf("after a seek the position is %v, %v", quiet.Position(), err)
	}
	if quiet.Play(); !quiet.IsPlaying() {
		t.Error("a rewound voice is not playing")
	}
}

func TestWhatIsKeptIsBounded(t *testing.T) {
	d, run := newDevice(10, 1)
	for range 2 * tapeSeconds {
		d.NewVoice(bytes.NewReader(pcm(1)), 0).Play()
		run(1)
	}
	players, recording := d.Players(), d.Recording(0)
	if len(players) > keepStopped+1 || players[len(players)-1].ID != 2*tapeSeconds || recording.FirstTick() != tapeSeconds+1 {
		t.Errorf("%d players are listed, and the recording starts at tick %d", len(players), recording.FirstTick())
	}
}

func TestSourceThatWaitsForTheGameDoesNotStopIt(t *testing.T) {
	d, run := newDevice(2, 1)
	r, w := io.Pipe()
	v := d.NewVoice(r, 0)
	v.Play()
	run(3)
	broken := errors.New("broken")
	if _, err := w.Write(pcm(1, 1)); err != nil {
		t.Fatal(err)
	}
	w.CloseWithError(broken)
	for v.IsPlaying() {
		run(1)
	}
	if v.Position() != time.Second || !errors.Is(v.Err(), broken) {
		t.Errorf("it ended at %v with %v", v.Position(), v.Err())
	}
}
