// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !(darwin || linux || windows || ebipilot_js) || android || ios || nintendosdk || playstation5

package ebiten

import (
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

// These are the hooks of a build without the agent. The other pilot files say what each is for.

func pilotRun(g *gameForUI, options *ui.RunOptions) error {
	return ui.Get().Run(g, options)
}

func pilotRate(measured float64) float64 {
	return measured
}

func pilotScale(actual float64) float64 {
	return actual
}

func pilotMonitorSize(width, height int) (int, int) {
	return width, height
}

func pilotKeyLabel(key Key, actual string) string {
	return actual
}

func pilotVibrate(options *VibrateOptions) {
}

func (i *Image) pilotDrawImage(
	src *Image, vertices []float32, indices []uint32, blend graphicsdriver.Blend, recolors bool,
) {
}

func (i *Image) pilotDrawTriangles(
	src *Image, vertices []float32, indices []uint32, blend graphicsdriver.Blend, recolors bool,
) {
}

func (i *Image) pilotDrawShader(srcs *[4]*Image, vertices []float32, indices []uint32, blend graphicsdriver.Blend) {
}

func (i *Image) pilotDiscards(src *Image) bool {
	return false
}
