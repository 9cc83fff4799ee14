package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"sync/atomic"
	"testing/iotest"
	"time"

	"github.com/hajimehoshi/ebiten/v2/audio"
)

const (
	sampleRate = 48000
	// frameBytes is the size of a pair of 16-bit samples.
	frameBytes = 4
	// longSound is too long to end while the game looks at it.
	longSound  = 3 * time.Minute
	shortSound = 100 * time.Millisecond
)

// silence returns 16-bit samples. As 32-bit samples, they last half as long.
func silence(length time.Duration) []byte {
	return make([]byte, length*sampleRate/time.Second*frameBytes)
}

func mustPlayer(player *audio.Player, err error) *audio.Player {
	if err != nil {
		log.Fatal(err)
	}
	return player
}

func lengthOf(source io.Reader) int64 {
	length, err := io.Copy(io.Discard, source)
	if err != nil {
		log.Fatal(err)
	}
	return length
}

// countedSource counts the bytes that the device has read.
type countedSource struct {
	io.ReadSeeker
	read atomic.Int64
}

func newCountedSource(length time.Duration) *countedSource {
	return &countedSource{ReadSeeker: bytes.NewReader(silence(length))}
}

func (s *countedSource) Read(p []byte) (int, error) {
	n, err := s.ReadSeeker.Read(p)
	s.read.Add(int64(n))
	return n, err
}

func (g *game) planSound() {
	note("there is a context at the start", audio.CurrentContext() != nil)
	device := audio.NewContext(sampleRate)
	note("the context is current", audio.CurrentContext() == device, device.SampleRate())
	note("a second context panics", panics(func() { audio.NewContext(sampleRate) }))
	note("IsReady before RunGame", device.IsReady())

	g.planPlayer(device)
	g.planEnd(device)
	g.planReadAhead(device)
	g.planLoops(device)
}

func (g *game) planPlayer(device *audio.Context) {
	player := device.NewPlayerFromBytes(silence(longSound))
	g.do(func() {
		note("a new player", player.IsPlaying(), player.Position(), player.Volume())
		player.SetVolume(0.25)
		note("a position before playing", player.SetPosition(time.Second), player.Position())
		player.Play()
		note("Play", player.IsPlaying(), player.Volume())
	})
	g.until(device.IsReady)
	g.until(func() bool { return player.Position() > time.Second })
	g.do(func() {
		player.Pause()
		note("Pause", player.IsPlaying())
		for _, volume := range []float64{0, 2, -1} {
			player.SetVolume(volume)
			note("SetVolume "+fmt.Sprint(volume), player.Volume())
		}
	})

	other := device.NewPlayerF32FromBytes(silence(time.Second))
	g.do(func() {
		note("SetPosition", other.SetPosition(250*time.Millisecond), other.Position())
		note("SetPosition between frames", other.SetPosition(time.Millisecond+time.Microsecond), other.Position())
		note("SetPosition past the end", other.SetPosition(time.Hour), other.Position())
		note("SetPosition before the start", other.SetPosition(-time.Second) != nil)
		note("Rewind", other.Rewind(), other.Position(), other.IsPlaying())
	})

	stream := mustPlayer(device.NewPlayer(bytes.NewBuffer(silence(time.Second))))
	g.do(func() {
		note("seeking in a stream panics", panics(func() { _ = stream.SetPosition(time.Second) }))
	})
}

func (g *game) planEnd(device *audio.Context) {
	source := newCountedSource(shortSound)
	player := mustPlayer(device.NewPlayerF32(source))
	g.do(player.Play)
	g.until(func() bool { return !player.IsPlaying() })
	g.do(func() {
		note("bytes played", source.read.Load())
		player.Play()
		note("Play after the end", player.IsPlaying())
		note("Rewind after the end", player.Rewind(), player.IsPlaying())

		// No tick can come while Update waits.
		player.Play()
		for player.IsPlaying() {
			time.Sleep(time.Millisecond)
		}
		note("bytes played twice", source.read.Load())
	})
}

func (g *game) planReadAhead(device *audio.Context) {
	const buffered = time.Minute
	source := newCountedSource(longSound)
	player := mustPlayer(device.NewPlayer(source))
	g.do(func() {
		player.SetBufferSize(buffered)
		player.Play()
	})
	g.until(func() bool { return source.read.Load() > 0 })
	g.do(func() {
		note("the buffer is filled ahead", source.read.Load() >= int64(len(silence(buffered/2))))
		player.Pause()
	})
}

// planLoops plays each kind of loop past the end of its source.
func (g *game) planLoops(device *audio.Context) {
	samples := silence(shortSound)
	size := int64(len(samples))
	source := func() io.ReadSeeker { return bytes.NewReader(samples) }
	loop := audio.NewInfiniteLoop(source(), size)
	position, err := loop.Seek(size+frameBytes, io.SeekStart)
	note("InfiniteLoop.Seek", position, err)
	length, err := loop.Read(make([]byte, frameBytes))
	note("InfiniteLoop.Read", length, err)

	players := []*audio.Player{
		mustPlayer(device.NewPlayer(audio.NewInfiniteLoop(source(), size))),
		mustPlayer(device.NewPlayer(audio.NewInfiniteLoopWithIntro(source(), size/2, size/2))),
		mustPlayer(device.NewPlayerF32(audio.NewInfiniteLoopF32(source(), size))),
		mustPlayer(device.NewPlayerF32(audio.NewInfiniteLoopWithIntroF32(source(), size/2, size/2))),
	}
	for i, player := range players {
		g.do(player.Play)
		g.until(func() bool { return player.Position() > 2*shortSound })
		g.do(func() {
			note("loop "+fmt.Sprint(i), player.IsPlaying())
			player.Pause()
		})
	}
}

var errBroken = errors.New("the source is broken")

func playBrokenSound() {
	mustPlayer(audio.CurrentContext().NewPlayer(iotest.ErrReader(errBroken))).Play()
}

// planBrokenSound is the last step, as the engine ends the game when a source fails. It keeps trying, because
// the stock engine misses a failure that comes just as it looks at the player.
func (g *game) planBrokenSound() {
	g.until(func() bool {
		playBrokenSound()
		return false
	})
}

// planOneBrokenSound ends the game well unless the failure is reported before the next Update.
func (g *game) planOneBrokenSound() {
	audio.NewContext(sampleRate)
	g.do(func() {})
	g.do(playBrokenSound)
}
