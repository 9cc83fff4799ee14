// Command sound is a game with looping music and a half-second beep. B plays the beep, and M pauses the music.
package main

import (
	"bytes"
	"encoding/binary"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/audio"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

const sampleRate = 44100

// squareWave returns 16-bit stereo samples, whose level is a fraction of full scale.
func squareWave(length time.Duration, level float64) []byte {
	const halfPeriod = 50
	var pcm []byte
	for i := range int(length.Seconds() * sampleRate) {
		sample := int16(level * 32768)
		if i/halfPeriod%2 == 1 {
			sample = -sample
		}
		for range 2 {
			pcm = binary.LittleEndian.AppendUint16(pcm, uint16(sample))
		}
	}
	return pcm
}

type game struct {
	context     *audio.Context
	music, beep *audio.Player

	updates int
	ready   bool
	// position is how far the music has played.
	position time.Duration
	// beepTicks counts the ticks at whose end the beep was playing.
	beepTicks int
}

func (g *game) Update() error {
	g.updates++
	g.ready = g.context.IsReady()
	g.position = g.music.Position()
	if inpututil.IsKeyJustPressed(ebiten.KeyB) {
		if err := g.beep.Rewind(); err != nil {
			return err
		}
		g.beep.Play()
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyM) {
		g.music.Pause()
	}
	if g.beep.IsPlaying() {
		g.beepTicks++
	}
	return nil
}

func (*game) Draw(*ebiten.Image) {}

func (*game) Layout(int, int) (int, int) { return 16, 16 }

func main() {
	g := &game{context: audio.NewContext(sampleRate)}
	wave := squareWave(time.Second/4, 0.5)
	loop := audio.NewInfiniteLoop(bytes.NewReader(wave), int64(len(wave)))
	music, err := g.context.NewPlayer(loop)
	if err != nil {
		log.Fatal(err)
	}
	g.music = music
	g.music.SetVolume(0.5)
	g.music.Play()
	g.beep = g.context.NewPlayerFromBytes(squareWave(time.Second/2, 0.5))
	ebiten.SetWindowTitle("probe") // The tests find a game's window by this title.
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
