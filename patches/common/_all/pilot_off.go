// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !(darwin || linux || windows) || android || ios || nintendosdk || playstation5

package ebiten

import (
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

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

func pilotVibrate(options *VibrateOptions) {
}
