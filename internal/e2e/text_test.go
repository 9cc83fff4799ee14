package e2e

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

// inkBounds returns the box around the pixels that have the colour of the signs game's text "ink n".
func inkBounds(picture *image.RGBA, n int) image.Rectangle {
	ink := color.RGBA{R: uint8(n), G: 0xff, B: 0x40, A: 0xff}
	var box image.Rectangle
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, y) == ink {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// Each text's box must hold the pixels of the text's own colour, with at most 8 pixels to spare on any side.
func TestTextIsWhereItsPixelsAre(t *testing.T) {
	onPlatforms(t, func(t *testing.T, on platform) {
		g := on.launch(t, "signs")
		noError(t, g.Step(19))
		screen := must(g.Screenshot())(t)
		lines := must(g.Texts())(t)

		var texts []string
		for _, line := range lines {
			texts = append(texts, line.Text)
			n, err := strconv.Atoi(strings.TrimPrefix(line.Text, "ink "))
			if err != nil {
				continue // This text has no colour of its own.
			}
			ink := inkBounds(screen, n)
			box := image.Rect(line.X, line.Y, line.X+line.Width, line.Y+line.Height)
			if ink.Empty() || !ink.In(box) || !box.In(ink.Inset(-8)) {
				t.Errorf("%q is said to be at %v, but its pixels are at %v", line.Text, box, ink)
			}
		}

		slices.Sort(texts)
		want := []string{
			"debug one", "debug two",
			"ink 1", "ink 2", "ink 3", "ink 4", "ink 5", "ink 6", "ink 7", "ink 8", "ink 9",
			"tick 20",
		}
		if !slices.Equal(texts, want) {
			t.Errorf("got %q", texts)
		}

		found := call(t, g.Client(), rpc.Text{Find: "two"}).Texts
		wantBox := rpc.Box{X: 313, Y: 20, Width: 54, Height: 16}
		if len(found) != 1 || found[0].Box != wantBox {
			t.Errorf("got %v, want one text at %v", found, wantBox)
		}
	})
}

func TestClickingAndWaitingForText(t *testing.T) {
	onPlatforms(t, func(t *testing.T, on platform) {
		// With Draw skipped, whatever needs the text must have it drawn.
		g := on.launch(t, "signs", testkit.WithSkipDraw())
		checkTextConditions(t, g)
		checkClicksOnText(t, g)
	})
}

// checkTextConditions runs the ticks before the game's menu appears.
func checkTextConditions(t *testing.T, g *testkit.Game) {
	err := callError(t, g.Client(), rpc.Mouse{Text: "Start", Timeout: new(time.Second / 10)})
	wantError(t, err, rpc.KindTimeout, `after 6 ticks, no text has "Start"; the screen shows `, `"tick 7"`)

	noError(t, g.Step(5))
	noError(t, g.Expect(`text("tick 12") && !text("Start")`))
	noError(t, g.WaitUntil(`text("ck 15")`, time.Second))
	noError(t, g.Expect("ticks == 15"))
	err = g.Expect(`text("GAME OVER")`)
	wantError(t, err, rpc.KindExpectation, `text("GAME OVER") was false at tick 15; the screen shows `)
}

// checkClicksOnText uses the menu, whose buttons are "Start over", "Start", "Buy" and "Buy".
func checkClicksOnText(t *testing.T, g *testkit.Game) {
	// The menu appears at tick 30. Then come a tick to move, six with the button down, and one with it up.
	noError(t, g.ClickText("Start"))
	noError(t, g.Expect("ticks == 38"))
	noError(t, g.ClickText("over"))
	noError(t, g.TapText("Start"))
	wantError(t, g.ClickText("Buy"), rpc.KindRefused, "ambiguous", "\n  1. \"Buy\" ", "\n  2. \"Buy\" ")
	call(t, g.Client(), rpc.Mouse{Text: "Buy", Nth: 2})

	// An event in a timeline looks for its text when its time comes.
	futureText := fmt.Sprint("tick ", readState[int](t, g, "ticks")+3)
	noError(t, g.Timeline(0, rpc.Scheduled{At: 3, Input: rpc.Mouse{Text: futureText, Action: rpc.Position}}))

	pressed := readState[[]int](t, g, "pressed")
	if !slices.Equal(pressed, []int{1, 0, 1, 3}) {
		t.Errorf("the buttons %v were pressed", pressed)
	}
}

func TestSceneAndImage(t *testing.T) {
	onPlatforms(t, func(t *testing.T, on platform) {
		g := on.launch(t, "signs")
		noError(t, g.Step(1))
		cached := "main.cached"
		if on.browser {
			cached = "page.cached"
		}
		t.Run("draws of one source", func(t *testing.T) { testSceneOfOneSource(t, g.Client(), cached) })
		t.Run("a page of draws", func(t *testing.T) { testScenePage(t, g.Client()) })
		t.Run("saving an image", func(t *testing.T) { testSavingAnImage(t, g.Client(), cached) })
	})
}

func testSceneOfOneSource(t *testing.T, c *rpc.Client, path string) {
	draws := call(t, c, rpc.Scene{Source: "cached"}).Draws
	if len(draws) != 2 {
		t.Fatalf("want two draws, got %+v", draws)
	}

	onScreen := draws[0]
	wantBox := rpc.Box{X: 10, Y: 60, Width: 200, Height: 45}
	if onScreen.Source != path || onScreen.Box != wantBox || onScreen.Target != "" {
		t.Errorf("the draw on the screen is %+v", onScreen)
	}

	onLayer := draws[1]
	wantRegion := rpc.Box{Y: 30, Width: 100, Height: 30}
	if *onLayer.Region != wantRegion || onLayer.Target != "layer" {
		t.Errorf("the draw on the layer is %+v", onLayer)
	}
}

func testScenePage(t *testing.T, c *rpc.Client) {
	draws := call(t, c, rpc.Scene{Offset: 1, Limit: 2}).Draws
	if len(draws) != 2 || draws[0].Kind != "fill" || draws[1].Text != "ink 1" {
		t.Errorf("got %+v", draws)
	}
}

func testSavingAnImage(t *testing.T, c *rpc.Client, path string) {
	file := call(t, c, rpc.Image{Path: path, Output: t.TempDir() + "/"}).Path
	saved := must(golden.Read(file))(t)
	wantSize(t, saved, 100, 60)
	if ink := inkBounds(saved, 6); ink.Empty() || ink.Min.Y < 30 {
		t.Errorf(`"ink 6" should be in the lower half, but is at %v`, ink)
	}
	if corner := saved.RGBAAt(0, 0); corner.A != 0 {
		t.Errorf("the corner should be transparent, but is %v", corner)
	}

	err := callError(t, c, rpc.Image{Path: "ticks", Base64: true})
	wantError(t, err, rpc.KindRefused, "ticks is of type int, not an image")
}

func TestTextOf2048HasEveryTileAtItsPlace(t *testing.T) {
	onPlatforms(t, func(t *testing.T, on platform) {
		g := on.launchExample(t, "2048")
		directions := []string{"Left", "Down", "Right"}
		for move := range 30 {
			noError(t, g.HoldKey(directions[move%len(directions)], 20))
			want := tilesInState(t, g)
			got := tilesInText(t, g)
			if len(want) < 2 || !slices.Equal(got, want) {
				t.Fatalf("after move %d the text is %v, and the tiles are %v", move, got, want)
			}
		}
	})
}

// tilesInState returns the tiles of 2048 as "column,row:value", sorted.
func tilesInState(t *testing.T, g *testkit.Game) []string {
	t.Helper()
	// The game keeps its tiles as the keys of a map.
	type mapEntry struct {
		Key struct {
			Current struct{ X, Y, Value int }
		}
	}
	var tiles []string
	for _, entry := range readState[[]mapEntry](t, g, "board.tiles") {
		tile := entry.Key.Current
		tiles = append(tiles, fmt.Sprintf("%d,%d:%d", tile.X, tile.Y, tile.Value))
	}
	slices.Sort(tiles)
	return tiles
}

// tilesInText is like tilesInState, but reads the screen.
func tilesInText(t *testing.T, g *testkit.Game) []string {
	t.Helper()
	// The board is 340 pixels a side, in the middle of a screen of 420x600.
	const (
		boardLeft = 40
		boardTop  = 130
		cellSize  = 85
	)
	lines := must(g.Texts())(t)
	var tiles []string
	for _, line := range lines {
		column := (line.X + line.Width/2 - boardLeft) / cellSize
		row := (line.Y + line.Height/2 - boardTop) / cellSize
		tiles = append(tiles, fmt.Sprintf("%d,%d:%s", column, row, line.Text))
	}
	slices.Sort(tiles)
	return tiles
}
