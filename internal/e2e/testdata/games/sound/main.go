// Command sound is a game with looping music and a half-second beep.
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

const rate = 44100

// square returns a stereo square wave whose level is a fraction of full scale.
func square(length time.Duration, level float64) (pcm []byte) {
	for i := range int(length.Seconds() * rate) {
		sample := int16(level * 32768)
		if i/50%2 == 1 {
			sample = -sample
		}
		pcm = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(pcm, uint16(sample)), uint16(sample))
	}
	return pcm
}

type game struct {
	context     *audio.Context
	music, beep *audio.Player

	updates   int
	ready     bool
	position  time.Duration // The music's.
	beepTicks int           // Ticks at whose end the beep was playing.
}

func (g *game) Update() error {
	g.updates++
	g.ready, g.position = g.context.IsReady(), g.music.Position()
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
	g := &game{context: audio.NewContext(rate)}
	loop := square(time.Second/4, 0.5)
	var err error
	if g.music, err = g.context.NewPlayer(audio.NewInfiniteLoop(bytes.NewReader(loop), int64(len(loop)))); err != nil {
		log.Fatal(err)
	}
	g.music.SetVolume(0.5)
	g.music.Play()
	g.beep = g.context.NewPlayerFromBytes(square(time.Second/2, 0.5))
	ebiten.SetWindowTitle("probe")
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
