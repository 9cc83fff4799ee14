//go:build js

// Command webby builds only for a browser. It fetches its assets, notes what it finds of the page, and
// misbehaves on the function keys.
package main

import (
	"fmt"
	_ "image/png"
	"io"
	"log"
	"net/http"
	"os"
	"strings"
	"syscall/js"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// game is the state that the tests read, by the names of its fields.
type game struct {
	ticks int
	hero  *ebiten.Image
	// levels is what a goroutine has fetched since L was pressed, and loadedAt is the tick at which that was seen.
	levels   string
	loadedAt int
	loading  chan string
	// fileErr is what comes of opening a file.
	fileErr string
	page    page
	hour    int
	// window is of no use, but is a JavaScript value in the state.
	window js.Value
}

// page is what the game finds of its page.
type page struct {
	address, portal, orientation string
	isMobile                     bool
	touchPoints                  int
	width, height                int
	scale                        float64
}

func (g *game) Update() error {
	g.ticks++
	g.hour = time.Now().Hour()
	g.readPage()
	select {
	case g.levels = <-g.loading:
		g.loadedAt = g.ticks
	default:
	}
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		g.obey(key)
	}
	return nil
}

func (g *game) readPage() {
	navigator := g.window.Get("navigator")
	g.page.address = g.window.Get("location").Get("href").String()
	g.page.portal = g.window.Get("portal").String()
	g.page.orientation = g.window.Get("screen").Get("orientation").Get("type").String()
	g.page.isMobile = strings.Contains(navigator.Get("userAgent").String(), "Mobile")
	g.page.touchPoints = navigator.Get("maxTouchPoints").Int()
	g.page.scale = ebiten.Monitor().DeviceScaleFactor()
}

func (g *game) obey(key ebiten.Key) {
	switch key {
	case ebiten.KeyL:
		go func() {
			g.loading <- fetch("assets/level1.txt") + fetch("/assets/level2.txt") + fetch("assets/Level1.txt")
		}()
	case ebiten.KeyF1:
		fmt.Println("from Go")
		g.window.Get("console").Call("warn", "from JavaScript", 3, map[string]any{"lives": 2})
		g.window.Call("alert", "a dialog")
	case ebiten.KeyF2:
		g.window.Call("eval", `reportError(new TypeError("no such level"))`)
	case ebiten.KeyF3:
		canvas := g.window.Get("document").Call("querySelector", "canvas")
		canvas.Call("getContext", "webgl2").Call("getExtension", "WEBGL_lose_context").Call("loseContext")
	case ebiten.KeyF4:
		for g.ticks > 0 {
			continue
		}
	case ebiten.KeyF5:
		g.window.Get("location").Call("reload")
	case ebiten.KeyF6:
		g.window.Get("localStorage").Call("noSuchMethod")
	default:
	}
}

// fetch returns the text at an address, or the status with which that has failed.
func fetch(address string) string {
	response, err := http.Get(address)
	if err != nil {
		return err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Sprint(response.StatusCode)
	}
	text, _ := io.ReadAll(response.Body)
	return strings.TrimSpace(string(text)) + ","
}

func (g *game) Draw(screen *ebiten.Image) { screen.DrawImage(g.hero, nil) }

func (g *game) Layout(width, height int) (int, int) {
	g.page.width = width
	g.page.height = height
	return width, height
}

func main() {
	hero, _, err := ebitenutil.NewImageFromFile("assets/hero.png")
	if err != nil {
		log.Fatal(err)
	}
	_, err = os.Open("assets/hero.png")
	g := &game{hero: hero, loading: make(chan string, 1), fileErr: fmt.Sprint(err), window: js.Global()}
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
