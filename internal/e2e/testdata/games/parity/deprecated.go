//nolint:staticcheck // Games still call the deprecated functions, so they are compared too.
package main

import (
	"bytes"
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/audio"
)

func (g *game) planDeprecated() {
	ebiten.SetInitFocused(true)
	ebiten.SetScreenTransparent(false)
	g.toggle("SetWindowResizable", ebiten.SetWindowResizable)
	g.do(noteDeprecatedScreen)
	g.do(noteDeprecatedPace)
	g.do(noteDeprecatedSound)
}

func noteDeprecatedScreen() {
	note("IsWindowResizable", ebiten.IsWindowResizable())
	note("DeviceScaleFactor", ebiten.DeviceScaleFactor())
	note("ScreenSizeInFullscreen", image.Pt(ebiten.ScreenSizeInFullscreen()))
	note("IsScreenTransparent", ebiten.IsScreenTransparent())
	note("a late SetScreenTransparent panics", panics(func() { ebiten.SetScreenTransparent(true) }))
	note("a late SetInitFocused panics", panics(func() { ebiten.SetInitFocused(true) }))
	ebiten.SetScreenFilterEnabled(false)
	note("IsScreenFilterEnabled", ebiten.IsScreenFilterEnabled())
}

func noteDeprecatedPace() {
	ebiten.SetMaxTPS(90)
	note("MaxTPS", ebiten.MaxTPS())
	ebiten.SetMaxTPS(ebiten.DefaultTPS)
	note("CurrentTPS is ActualTPS", ebiten.CurrentTPS() == ebiten.ActualTPS())
	note("CurrentFPS is ActualFPS", ebiten.CurrentFPS() == ebiten.ActualFPS())
	ebiten.SetFPSMode(ebiten.FPSModeVsyncOffMinimum)
	ebiten.ScheduleFrame()
	note("FPSMode", ebiten.FPSMode(), ebiten.IsVsyncEnabled())
	ebiten.SetFPSMode(ebiten.FPSModeVsyncOn)
}

func noteDeprecatedSound() {
	player := mustPlayer(audio.NewPlayer(audio.CurrentContext(), bytes.NewReader(silence(time.Second))))
	note("Seek", player.Seek(time.Second/2), player.Current())
	player = audio.NewPlayerFromBytes(audio.CurrentContext(), silence(time.Second))
	player.Play()
	note("Close", player.Close(), player.IsPlaying())
	note("Close again", player.Close())

	second := silence(time.Second)
	size := int64(len(second))
	note("Resample", lengthOf(audio.Resample(bytes.NewReader(second), size, sampleRate, 2*sampleRate)))
	note("ResampleF32", lengthOf(audio.ResampleF32(bytes.NewReader(second), size, sampleRate, 2*sampleRate)))
}
