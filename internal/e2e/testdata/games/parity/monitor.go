package main

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

func noteMonitor(when string) {
	monitor := ebiten.Monitor()
	monitors := ebiten.AppendMonitors(nil)
	note(when+": monitors", len(monitors), monitors[0] == monitor)
	note(when+": monitor size", image.Pt(monitor.Size()))
	note(when+": monitor scale", monitor.DeviceScaleFactor())
	note(when+": monitor has a name", monitor.Name() != "")
}

func (g *game) planMonitor() {
	noteMonitor("before RunGame")
	g.change("monitor set", func() { ebiten.SetMonitor(ebiten.Monitor()) })
	g.do(func() {
		noteMonitor("in Update")
		note("no monitor panics", panics(func() { ebiten.SetMonitor(nil) }))
	})
}
