// Command quirks is a game that uses whichever of the engine's less usual
// features its arguments name.
package main

import (
	"image"
	"image/color"
	"log"
	"os"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

// uses reports whether the command line names a feature.
func uses(feature string) bool { return slices.Contains(os.Args[1:], feature) }

var (
	red   = color.RGBA{R: 255, A: 255}
	green = color.RGBA{G: 255, A: 255}
)

type game struct {
	// updates, draws and finals count the calls of Update, Draw and DrawFinalScreen.
	updates, draws, finals int
	// outside is the size that Layout was last given, and screen the one that Draw was.
	outside, screen image.Point
	window          window
}

// window is what the engine says of the window.
type window struct {
	focused, fullscreen bool
	size, position      image.Point
	monitor             image.Point
	scale               float64
	keyName             string
}

func (g *game) Update() error {
	g.updates++
	if uses("slow-start") && g.updates == 1 {
		time.Sleep(3 * time.Second) // A game that loads its assets in Update is as slow.
	}
	if uses("quit") && g.updates == 5 {
		return ebiten.Termination
	}
	if uses("speed-up") && g.updates == 31 {
		ebiten.SetTPS(120)
	}
	g.window = window{
		focused:    ebiten.IsFocused(),
		fullscreen: ebiten.IsFullscreen(),
		scale:      ebiten.Monitor().DeviceScaleFactor(),
		keyName:    ebiten.KeyName(ebiten.KeyQ),
		size:       image.Pt(ebiten.WindowSize()),
		position:   image.Pt(ebiten.WindowPosition()),
		monitor:    image.Pt(ebiten.Monitor().Size()),
	}
	return nil
}

// Draw puts a red dot four pixels further right on each tick.
func (g *game) Draw(screen *ebiten.Image) {
	g.draws++
	g.screen = screen.Bounds().Size()
	x := float32(4*g.updates + 2)
	// Newer engines put off a smooth circle until the screen is used.
	vector.DrawFilledCircle(screen, x, 2, 1.9, red, true) //nolint:staticcheck // The old name works on every version.
}

func (g *game) Layout(width, height int) (int, int) {
	g.outside = image.Pt(width, height)
	switch {
	case uses("fill"):
		return width, height
	case uses("grow"):
		return 100 + g.updates, 50
	}
	return 100, 50
}

// floatLayout is the game with a LayoutF method.
type floatLayout struct{ *game }

func (floatLayout) LayoutF(width, height float64) (float64, float64) { return width / 3, height / 3 }

// finalScreen is the game with a DrawFinalScreen method.
type finalScreen struct{ *game }

// DrawFinalScreen puts green behind the game's picture.
func (g finalScreen) DrawFinalScreen(screen ebiten.FinalScreen, offscreen *ebiten.Image, geoM ebiten.GeoM) {
	g.finals++
	screen.Fill(green)
	screen.DrawImage(offscreen, &ebiten.DrawImageOptions{GeoM: geoM})
}

func main() {
	ebiten.SetWindowSize(200, 100)
	ebiten.SetWindowPosition(30, 40)
	ebiten.SetWindowTitle("probe") // The tests find a game's window by this title.
	ebiten.SetFullscreen(uses("fullscreen"))
	ebiten.SetScreenClearedEveryFrame(!uses("uncleared"))
	switch {
	case uses("tps30"):
		ebiten.SetTPS(30)
	case uses("sync"):
		ebiten.SetTPS(ebiten.SyncWithFPS)
	case uses("limits"):
		ebiten.SetWindowSizeLimits(150, 50, -1, -1)
	case uses("lazy"):
		ebiten.SetRunnableOnUnfocused(false)
		ebiten.SetFPSMode(ebiten.FPSModeVsyncOffMinimum) //nolint:staticcheck // Games still use it.
	}

	g := &game{}
	var root ebiten.Game = g
	if uses("layoutf") {
		root = floatLayout{game: g}
	} else if uses("final") {
		root = finalScreen{game: g}
	}
	options := &ebiten.RunGameOptions{SingleThread: uses("single-thread")}
	if err := ebiten.RunGameWithOptions(root, options); err != nil {
		log.Fatal(err)
	}
}
