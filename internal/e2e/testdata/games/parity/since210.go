//go:build since210

package main

import (
	"image"
	"syscall"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/audio"
)

func init() {
	extras = append(extras, (*game).planSince210)
}

func (g *game) planSince210() {
	note("ScreenSize before RunGame", image.Pt(ebiten.ScreenSize()))
	noteMainThread("before RunGame")
	g.do(func() {
		note("ScreenSize", image.Pt(ebiten.ScreenSize()))
		noteMainThread("in Update")
		note("SystemColorMode is known", ebiten.SystemColorMode() <= ebiten.ColorModeDark)
		ebiten.SetPreferredColorMode(ebiten.ColorModeDark)
		note("PreferredColorMode", ebiten.PreferredColorMode())
	})
	g.doOnGoroutine(func() { noteMainThread("on a goroutine") })

	g.change("hidden", func() { ebiten.SetWindowVisible(false) })
	g.do(func() { note("hidden: visible", ebiten.IsWindowVisible()) })
	g.change("shown", func() { ebiten.SetWindowVisible(true) })
	g.do(func() { note("shown: visible", ebiten.IsWindowVisible()) })

	player := audio.CurrentContext().NewPlayerFromBytes(silence(longSound))
	g.do(player.Play)
	g.do(func() {
		player.PauseAndStopReading()
		note("PauseAndStopReading", player.IsPlaying())
	})
}

func noteMainThread(where string) {
	thread := "none"
	ebiten.RunOnMainThread(func() {
		thread = "another"
		if syscall.Gettid() == syscall.Getpid() {
			thread = "main"
		}
	})
	note(where+": the thread of RunOnMainThread", thread)
}
