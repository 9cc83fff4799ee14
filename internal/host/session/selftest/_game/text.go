package main

import (
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
)

func init() {
	drawScore = func(screen *ebiten.Image, score int) {
		ebitenutil.DebugPrint(screen, "score "+strconv.Itoa(score))
	}
}
