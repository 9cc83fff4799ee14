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

// sourceOf returns a source with a frame for each sample, which is the same in both channels.
func sourceOf(samples ...float32) *bytes.Reader {
	var data []byte
	for _, s := range samples {
		for range channels {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(s))
		}
	}
	return bytes.NewReader(data)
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
	splits := []func(io.Reader) io.Reader{iotest.HalfReader, iotest.OneByteReader, iotest.DataErrReader}
	for range 50 {
		rate := 200 + random.IntN(2000)
		tps := 1 + random.IntN(150)
		frames := rate + 1 + random.IntN(rate)
		split := splits[random.IntN(len(splits))]
		d, run := newDevice(rate, tps)
		v := d.NewVoice(split(bytes.NewReader(make([]byte, frames*frameBytes))), 0)
		v.Play()
		run(tps)
		if v.Position() != time.Second {
			t.Fatalf("%d Hz at %d TPS: a second of ticks played %v", rate, tps, v.Position())
		}
		ticks := tps
		for v.IsPlaying() {
			run(1)
			ticks++
		}
		if want := (frames*tps + rate - 1) / rate; ticks != want {
			t.Fatalf("%d frames at %d Hz and %d TPS ended in tick %d, want %d", frames, rate, tps, ticks, want)
		}
	}
}

func TestMixAndWAV(t *testing.T) {
	d, run := newDevice(2, 1)
	loud := d.NewVoice(sourceOf(0.75, -1, float32(math.NaN())), 0)
	quiet := d.NewVoice(sourceOf(1, 1), 0)
	quiet.SetVolume(0.5)
	run(1)
	loud.Play()
	quiet.Play()
	run(2)

	const (
		header = "RIFF\x3c\x00\x00\x00WAVE" +
			"fmt \x10\x00\x00\x00\x01\x00\x02\x00\x02\x00\x00\x00\x08\x00\x00\x00\x04\x00\x10\x00" +
			"data\x18\x00\x00\x00"
		silentTick = "\x00\x00\x00\x00\x00\x00\x00\x00"
		// The first frame adds up to 1.25, which is clipped, and the second to -0.5.
		mixedTick = "\xff\x7f\xff\x7f\x00\xc0\x00\xc0"
	)
	want := []byte(header + silentTick + mixedTick + silentTick)
	if got := d.Recording(0).WAV(); !bytes.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}

	// A voice that has ended plays again only after a seek.
	quiet.Play()
	if quiet.IsPlaying() {
		t.Error("a used-up voice is playing")
	}
	_, err := quiet.Seek(frameBytes, io.SeekStart)
	if err != nil || quiet.Position() != time.Second/2 {
		t.Errorf("after a seek the position is %v, %v", quiet.Position(), err)
	}
	quiet.Play()
	if !quiet.IsPlaying() {
		t.Error("a rewound voice is not playing")
	}
}

func TestWhatIsKeptIsBounded(t *testing.T) {
	d, run := newDevice(10, 1)
	for range 2 * tapeSeconds {
		d.NewVoice(sourceOf(1), 0).Play()
		run(1)
	}
	players := d.Players()
	lastID := players[len(players)-1].ID
	if len(players) > keepStopped+1 || lastID != 2*tapeSeconds {
		t.Errorf("%d players are listed, up to ID %d", len(players), lastID)
	}
	if first := d.Recording(0).FirstTick(); first != tapeSeconds+1 {
		t.Errorf("the recording starts at tick %d", first)
	}
}

func TestSourceThatWaitsForTheGameDoesNotStopIt(t *testing.T) {
	d, run := newDevice(2, 1)
	r, w := io.Pipe()
	v := d.NewVoice(r, 0)
	v.Play()
	run(3)
	broken := errors.New("broken")
	if _, err := io.Copy(w, sourceOf(1, 1)); err != nil {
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

func TestDeviceReportsTheFirstSourceThatFails(t *testing.T) {
	first := errors.New("the first failure")
	d, run := newDevice(100, 100)
	d.NewVoice(sourceOf(1), 0).Play()
	d.NewVoice(io.MultiReader(sourceOf(1, 1, 1), iotest.ErrReader(first)), 0).Play()
	run(2)
	if err := d.Err(); err != nil {
		t.Fatalf("before any source has failed, got %v", err)
	}
	run(1)
	d.NewVoice(iotest.ErrReader(errors.New("a later failure")), 0).Play()
	run(1)
	if err := d.Err(); !errors.Is(err, first) {
		t.Errorf("got %v, want %v", err, first)
	}
}
