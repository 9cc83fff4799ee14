// This game is written for library mode. The e2e tests play it on an engine that has no patches, and beside the patch.
package main

import (
	"errors"
	"flag"
	"fmt"
	"image/color"
	"log"

	"github.com/ebipilot/ebipilot/library"
	"github.com/hajimehoshi/ebiten/v2"
)

const (
	width  = 64
	height = 48
	// ticksPerSecond is high, so that the engine would put several Updates in one frame.
	ticksPerSecond = 240
)

var (
	captures = flag.Bool("capture", true, "call library.Capture")
	errExit  = errors.New("asked to exit")
	square   = ebiten.NewImage(4, 4)
)

// game moves a white square right while D is down, and notes the input that it sees.
type game struct {
	ticks, x int
	// seen has a line for each tick whose input differs from the last one's.
	seen []string
	// otherTPS counts the Updates and Draws that found another rate than the game has set.
	otherTPS int
}

func (g *game) Update() error {
	if !library.Update() {
		return errExit
	}
	g.ticks++
	g.checkTPS()
	if library.IsKeyPressed(ebiten.KeyD) {
		g.x++
	}
	if library.IsKeyJustPressed(ebiten.KeyP) {
		panic("P was pressed")
	}
	if line := describeInput(); len(g.seen) == 0 || line != g.seen[len(g.seen)-1] {
		g.seen = append(g.seen, line)
	}
	return nil
}

func (g *game) checkTPS() {
	if ebiten.MaxTPS() != ticksPerSecond { //nolint:staticcheck // The oldest engines have only this name.
		g.otherTPS++
	}
}

func describeInput() string {
	x, y := library.CursorPosition()
	_, wheel := library.Wheel()
	line := fmt.Sprintf("%d,%d %v %q", x, y, wheel, string(library.AppendInputChars(nil)))
	for _, key := range []ebiten.Key{ebiten.KeyD, ebiten.KeyTab} {
		line += describeControl(key.String(), library.IsKeyPressed(key), library.IsKeyJustPressed(key),
			library.IsKeyJustReleased(key), library.KeyPressDuration(key))
	}
	if library.IsKeyPressed(ebiten.KeyShift) {
		line += " Shift"
	}
	const right = ebiten.MouseButtonRight
	return line + describeControl("right", library.IsMouseButtonPressed(right), library.IsMouseButtonJustPressed(right),
		library.IsMouseButtonJustReleased(right), library.MouseButtonPressDuration(right))
}

func describeControl(name string, pressed, justPressed, justReleased bool, duration int) string {
	text := ""
	if justPressed {
		text += " +" + name
	}
	if pressed {
		text += fmt.Sprintf(" %s:%d", name, duration)
	}
	if justReleased {
		text += " -" + name
	}
	return text
}

func (g *game) Draw(screen *ebiten.Image) {
	g.checkTPS()
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(float64(g.x), 8)
	screen.DrawImage(square, &options)
	if *captures {
		library.Capture(screen)
	}
}

func (g *game) Layout(int, int) (int, int) { return width, height }

func main() {
	flag.Parse()
	square.Fill(color.White)
	g := &game{}
	library.SetGame(g)
	library.RegisterStateExporter("square", func() int { return g.x })
	library.Register("move", func(c library.CommandContext) {
		g.x += len(c.Request())
		c.Respond(fmt.Sprint(g.x))
	})
	ebiten.SetWindowTitle("probe")
	ebiten.SetWindowSize(2*width, 2*height)
	ebiten.SetMaxTPS(ticksPerSecond) //nolint:staticcheck // As above.
	if err := ebiten.RunGame(g); !errors.Is(err, errExit) {
		log.Fatal(err)
	}
}
