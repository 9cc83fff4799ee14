package main

import (
	"github.com/hajimehoshi/ebiten/v2"
)

// noteSettings writes the settings of the game loop.
func noteSettings(when string) {
	note(when+": TPS", ebiten.TPS())
	note(when+": vsync", ebiten.IsVsyncEnabled())
	note(when+": runnable on unfocused", ebiten.IsRunnableOnUnfocused())
	note(when+": screen cleared", ebiten.IsScreenClearedEveryFrame())
}

func (g *game) planSettings() {
	noteSettings("before RunGame")
	// The stock engine has measured too little by the first tick for its rates to be exact.
	g.do(func() {
		note("ActualTPS is exact", ebiten.ActualTPS() == ebiten.DefaultTPS)
		note("ActualFPS is exact", ebiten.ActualFPS() == ebiten.DefaultTPS)
	})
	g.until(ebiten.IsFocused)
	g.do(func() {
		ebiten.SetTPS(120)
		ebiten.SetVsyncEnabled(false)
		ebiten.SetRunnableOnUnfocused(false)
		ebiten.SetScreenClearedEveryFrame(false)
	})
	g.do(func() {
		noteSettings("changed")
		ebiten.SetTPS(ebiten.SyncWithFPS)
		ebiten.SetVsyncEnabled(true)
		ebiten.SetRunnableOnUnfocused(true)
		ebiten.SetScreenClearedEveryFrame(true)
	})
	g.do(func() {
		noteSettings("changed again")
		note("a negative TPS panics", panics(func() { ebiten.SetTPS(-2) }))
		ebiten.SetTPS(ebiten.DefaultTPS)
	})
}
