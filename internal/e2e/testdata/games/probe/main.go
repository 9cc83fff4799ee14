// Command probe is a game that knows nothing of ebipilot. It counts the engine's
// calls, records the input that it sees, and misbehaves on the function keys.
package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"log"
	"os"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

var (
	tracing  = flag.Bool("trace", false, "record every tick's input")
	watchful = flag.Bool("watchful", false, "add the window and the monitor to the trace")
	calm     = flag.Bool("calm", false, "ignore the function keys")
	title    = flag.String("title", "probe", "the window's title")
	start    = flag.String("start", "", "misbehave at the start: exit, quit, hang or panic")
)

type point struct{ x, y int }

// game is the state that the tests read, by the names of its fields.
type game struct {
	// x counts the ticks on which D is down.
	x int
	// updates, draws and layouts count the engine's calls.
	updates, draws, layouts int
	// clicks has where the left button went down.
	clicks []point
	cursor point
	// outside is the size that Layout was last given.
	outside point
	// wheel is the sum of all vertical scrolling.
	wheel float64
	typed string
	// trace has a line of describeInput for each tick, with -trace.
	trace []string
	// args, env and dir are the process's arguments, its PROBE_ENV and its working folder.
	args     []string
	env, dir string
	fps      float64

	zoo *zoo
	// breakDraw and breakLayout make those methods panic.
	breakDraw, breakLayout bool
}

func (g *game) Update() error {
	g.updates++
	updateVariables()
	if *start == "panic" {
		panic("no first frame")
	}
	if *tracing {
		g.trace = append(g.trace, g.traceLine())
	}
	g.readInput()
	g.fps = ebiten.ActualFPS()
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		if *calm {
			break
		}
		if err := g.obey(key); err != nil {
			return err
		}
	}
	return nil
}

func (g *game) traceLine() string {
	line := describeInput()
	if *watchful {
		scale := ebiten.Monitor().DeviceScaleFactor()
		monitorSize := fmt.Sprint(ebiten.Monitor().Size())
		line += fmt.Sprint(" window=", g.outside, scale, monitorSize)
	}
	return line
}

func (g *game) readInput() {
	if ebiten.IsKeyPressed(ebiten.KeyD) {
		g.x++
	}
	g.cursor.x, g.cursor.y = ebiten.CursorPosition()
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		g.clicks = append(g.clicks, g.cursor)
	}
	_, dy := ebiten.Wheel()
	g.wheel += dy
	g.typed += string(ebiten.AppendInputChars(nil))
}

// obey does what a function key stands for. Most of them are ways to fail.
func (g *game) obey(key ebiten.Key) error {
	switch key {
	case ebiten.KeyF1:
		fmt.Println("out", g.updates)
		fmt.Fprintln(os.Stderr, "err", g.updates, "\x1b[31mred")
	case ebiten.KeyF2:
		explode()
	case ebiten.KeyF3:
		g.breakDraw = true
	case ebiten.KeyF4:
		hang()
	case ebiten.KeyF5:
		log.Fatal("out of lives")
	case ebiten.KeyF6:
		return ebiten.Termination
	case ebiten.KeyF7:
		return errors.New("the save file is corrupt")
	case ebiten.KeyF8:
		ebiten.SetWindowSize(400, 200)
	case ebiten.KeyF9:
		// Nothing can recover from a panic in another goroutine, so this ends the process.
		go explode()
		hang()
	case ebiten.KeyF10:
		ebiten.SetWindowClosingHandled(!ebiten.IsWindowClosingHandled())
		ebiten.SetCursorMode(ebiten.CursorModeCaptured)
	case ebiten.KeyF11:
		g.breakLayout = true
	case ebiten.KeyF12:
		go printForever()
	default:
	}
	return nil
}

func explode() { panic("boom") }

func hang() {
	for {
		time.Sleep(time.Hour)
	}
}

func printForever() {
	line := strings.Repeat("more and ", 1000)
	for {
		fmt.Println(line)
	}
}

// Draw paints a blue screen with a red pixel at (x, 0), and leaves the bottom
// row transparent.
func (g *game) Draw(screen *ebiten.Image) {
	g.draws++
	if g.breakDraw {
		explode()
	}
	if top, ok := screen.SubImage(image.Rect(0, 0, 160, 119)).(*ebiten.Image); ok {
		top.Fill(color.RGBA{B: 255, A: 255})
	}
	screen.Set(g.x%160, 0, color.RGBA{R: 255, A: 255})
}

func (g *game) Layout(outsideWidth, outsideHeight int) (int, int) {
	g.layouts++
	if g.breakLayout {
		explode()
	}
	g.outside = point{x: outsideWidth, y: outsideHeight}
	return 160, 120
}

func main() {
	flag.Parse()
	fmt.Println("probe is starting")
	switch *start {
	case "exit":
		fmt.Fprintln(os.Stderr, "cannot find assets/level1.json")
		os.Exit(7)
	case "quit":
		return
	case "hang":
		hang()
	}
	g := &game{
		zoo:  newZoo(),
		args: flag.Args(),
		env:  os.Getenv("PROBE_ENV"),
	}
	g.dir, _ = os.Getwd()
	ebiten.SetWindowSize(320, 240)
	ebiten.SetWindowTitle(*title)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
	fmt.Println("RunGame returned nil")
	// The saved file shows a test that the code after RunGame has run.
	if path := os.Getenv("PROBE_SAVE"); path != "" {
		if err := os.WriteFile(path, []byte("saved\n"), 0o600); err != nil {
			log.Fatal(err)
		}
	}
}
