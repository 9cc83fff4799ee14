package verbs_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/internal/game/fakeengine"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

var (
	navy = color.RGBA{R: 20, G: 20, B: 90, A: 240}
	gold = color.RGBA{R: 200, G: 160, A: 255}
)

// pictures is the state of a game that has images.
type pictures = struct {
	Sheet, Gear, Layer *fakeengine.Image
	Icons              map[string]*fakeengine.Image
}

// press is a click or a touch, as the game saw it.
type press struct {
	tick int
	at   image.Point
}

// stage is a fixture whose game draws on a screen of 200x120.
type stage struct {
	*fixture
	screen   *fakeengine.Image
	pictures pictures

	tick    int
	cursor  image.Point
	scroll  int
	presses []press
}

// withStage starts a game whose Draw is paint.
func withStage(t *testing.T, paint func(*stage), test func(*stage)) {
	withFixture(t, func(f *fixture) {
		s := &stage{fixture: f, screen: fakeengine.NewImage(200, 120)}
		f.engine.Root = &s.pictures
		f.engine.Screen = s.screen
		f.engine.Draw = func() { paint(s) }
		touching := false
		f.engine.Update = func(input *virtual.Snapshot) error {
			s.tick++
			s.cursor = image.Pt(int(input.CursorX), int(input.CursorY))
			// The list is the right half of the screen, and scrolls only under the cursor.
			if s.cursor.X >= 100 {
				s.scroll = min(max(s.scroll-20*int(input.WheelY), 0), 680)
			}
			if input.Buttons[0]&virtual.Pressed != 0 {
				s.presses = append(s.presses, press{tick: s.tick, at: s.cursor})
			}
			if len(input.Touches) > 0 && !touching {
				s.presses = append(s.presses, press{tick: s.tick, at: image.Pt(input.Touches[0].X, input.Touches[0].Y)})
			}
			touching = len(input.Touches) > 0
			return nil
		}
		f.start()
		test(s)
	})
}

func (s *stage) wantPress(tick, x, y int) {
	s.t.Helper()
	if want := []press{{tick: tick, at: image.Pt(x, y)}}; !slices.Equal(s.presses, want) {
		s.t.Errorf("the presses were %v, want %v", s.presses, want)
	}
	s.presses = nil
}

func (s *stage) aims() []journal.Aim {
	var aims []journal.Aim
	for _, entry := range s.journal().Entries {
		if entry.Aim != nil && !entry.Unrecorded {
			aims = append(aims, *entry.Aim)
		}
	}
	return aims
}

// framePicture returns a picture that is opaque but for its middle.
func framePicture(width, height, thickness int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.NewUniform(gold), image.Point{}, draw.Src)
	draw.Draw(picture, picture.Rect.Inset(thickness), image.Transparent, image.Point{}, draw.Src)
	return picture
}

func panel(width, height int, c color.RGBA) *fakeengine.Image {
	return fakeengine.NewImage(width, height).Fill(c)
}

// Each of these is drawn over "Play", which is 24x10 at 40,50.
func TestWhatCoversALabel(t *testing.T) {
	cases := []struct {
		name  string
		over  func(screen *fakeengine.Image)
		cover string
	}{
		{name: "a vignette", over: func(screen *fakeengine.Image) {
			screen.DrawImage(fakeengine.NewImageFrom(framePicture(200, 120, 20)), 0, 0)
		}},
		{name: "a faint overlay", over: func(screen *fakeengine.Image) {
			screen.DrawImage(panel(200, 120, color.RGBA{A: 150}), 0, 0)
		}},
		{name: "an outline in the colour of the background", over: func(screen *fakeengine.Image) {
			screen.DrawPath(image.Rect(30, 40, 80, 70), 2, color.RGBA{A: 255})
		}},
		{name: "a line through it", over: func(screen *fakeengine.Image) { screen.DrawImage(panel(100, 2, navy), 0, 54) }},
		{name: "a light map", over: func(screen *fakeengine.Image) {
			lights := fakeengine.NewImage(200, 120)
			lights.DrawImage(panel(200, 120, gold), 0, 0)
			screen.DrawShader(0, 0, lights, fakeengine.NewImage(200, 120))
		}},
		{name: "a filled path", cover: `a shape, 150x80 at 20,20, with the text "Buy gems"`,
			over: func(screen *fakeengine.Image) {
				screen.DrawPath(image.Rect(20, 20, 170, 100), 100, navy)
				screen.Print("Buy gems", 44, 52)
			}},
		{name: "tiles", cover: "an image, 10x10 at 50,50", over: func(screen *fakeengine.Image) {
			for i := range 30 {
				screen.DrawImage(panel(10, 10, navy), 20+i%6*10, 30+i/6*10)
			}
		}},
		{name: "a panel on a layer", cover: "an image, 90x40 at 15,35", over: func(screen *fakeengine.Image) {
			layer := fakeengine.NewImage(150, 100)
			layer.DrawImage(panel(90, 40, navy), 5, 5)
			screen.DrawImage(layer, 10, 30)
		}},
	}
	for _, c := range cases {
		paint := func(s *stage) {
			s.screen.Print("Play", 40, 50)
			c.over(s.screen)
		}
		t.Run(c.name, func(t *testing.T) {
			withStage(t, paint, func(s *stage) {
				if c.cover == "" {
					s.ok(`mouse {"text": "Play"}`)
					s.wantPress(3, 52, 55)
					return
				}
				want := `"Play", 24x10 at 40,50, is covered by ` + c.cover
				s.fails(`mouse {"text": "Play", "timeout": "50ms"}`, rpc.KindTimeout, "after 3 ticks, "+want)
				s.fails(`touch {"text": "Play", "async": true}`, rpc.KindNotFound, want)
				s.ok(`mouse {"text": "Play", "force": true}`)
				s.wantPress(6, 52, 55)
			})
		})
	}
}

func TestTheGamesOwnCursorCoversNothing(t *testing.T) {
	paint := func(s *stage) {
		s.screen.Print("OK", 40, 50)
		s.screen.DrawImage(panel(32, 32, navy), s.cursor.X-16, s.cursor.Y-16)
	}
	withStage(t, paint, func(s *stage) {
		s.ok(`mouse {"text": "OK", "action": "position"}`)
		s.ok(`mouse {"text": "OK"}`)
		s.wantPress(4, 46, 55)
	})
}

func TestAPressWaitsForACoverToGo(t *testing.T) {
	paint := func(s *stage) {
		s.screen.Print("Play", 40, 50)
		if s.tick < 10 {
			s.screen.DrawImage(panel(200, 120, navy), 0, 0)
		}
	}
	withStage(t, paint, func(s *stage) {
		s.ok(`touch {"text": "Play"}`)
		s.wantPress(11, 52, 55)
	})
}

func TestAPressWaitsForALabelToStop(t *testing.T) {
	slides := func(s *stage) int { return max(20, 170-30*s.tick) }
	cases := []struct {
		name    string
		x       func(*stage) int
		request string
		tick    int
		at      int
		still   bool
	}{
		{name: "a click", x: slides, request: `mouse {"text": "Play"}`, tick: 7, at: 32, still: true},
		{name: "a touch", x: slides, request: `touch {"text": "Play"}`, tick: 7, at: 32, still: true},
		{name: "force", x: slides, request: `mouse {"text": "Play", "force": true}`, tick: 4, at: 122, still: true},
		{name: "bobbing", x: func(s *stage) int { return 40 + 2*(s.tick%2) },
			request: `mouse {"text": "Play"}`, tick: 4, at: 52, still: true},
		{name: "shaking", x: func(s *stage) int { return 40 + 5*(s.tick%2) },
			request: `mouse {"text": "Play"}`, tick: 23, at: 57},
		{name: "nudged by the hover", x: func(s *stage) int { return 40 + min(s.cursor.X, 8) },
			request: `mouse {"text": "Play"}`, tick: 4, at: 52},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			withStage(t, func(s *stage) { s.screen.Print("Play", c.x(s), 50) }, func(s *stage) {
				s.ok(`step {"ticks": 1}`)
				s.ok(c.request)
				s.wantPress(c.tick, c.at, 55)
				if aims := s.aims(); len(aims) != 1 || aims[0].X != c.at || aims[0].Still != c.still {
					t.Errorf("the journal has %+v", aims)
				}
			})
		})
	}
}

func TestALabelThatNeverStops(t *testing.T) {
	withStage(t, func(s *stage) { s.screen.Print("Play", 30*(s.tick%5), 50) }, func(s *stage) {
		s.ok(`touch {"text": "Play"}`, "which may have missed it")
		s.fails(`mouse {"text": "Play", "timeout": "1s"}`, rpc.KindTimeout, `after 60 ticks, "Play" is still moving`)
	})
}

func TestScrollingToALabel(t *testing.T) {
	paint := func(s *stage) {
		s.screen.Print(fmt.Sprint("tick ", s.tick), 0, 0)
		for i := range 40 {
			s.screen.Print(fmt.Sprintf("Level %02d", i), 120, 20*i-s.scroll)
		}
	}
	withStage(t, paint, func(s *stage) {
		for _, level := range []int{33, 2} {
			s.ok(fmt.Sprintf(`mouse {"text": "Level %02d", "scroll": true}`, level))
			if got := (s.presses[len(s.presses)-1].at.Y + s.scroll) / 20; got != level {
				t.Errorf("level %d was pressed, want %d", got, level)
			}
		}
		s.fails(`mouse {"text": "Level 77", "scroll": true, "timeout": "1s"}`, rpc.KindTimeout, `no text has "Level 77"`)
		s.fails(`timeline {"events": [{"at": 0, "mouse": {"text": "x", "scroll": true}}]}`, rpc.KindRefused, "cannot")
	})
}

func writePNG(t *testing.T, path string, picture image.Image) {
	t.Helper()
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if err := png.Encode(file, picture); err != nil {
		t.Fatal(err)
	}
}

// paintSprites draws a named sub-image through a shader's second source, an image that only a file
// names, and from tick 5 one more.
func paintSprites() func(*stage) {
	coin := fakeengine.NewImageFrom(framePicture(8, 8, 3))
	return func(s *stage) {
		p := &s.pictures
		if p.Sheet == nil {
			p.Sheet = panel(32, 16, navy)
			p.Gear = p.Sheet.Sub(image.Rect(16, 0, 32, 16))
			p.Layer = fakeengine.NewImage(100, 50)
		}
		p.Layer.Clear()
		p.Layer.DrawImage(p.Gear, 10, 10)
		s.screen.DrawShader(50, 60, fakeengine.NewImage(100, 50), p.Layer)
		s.screen.DrawImage(coin, 180, 10)
		if s.tick >= 5 {
			p.Icons = map[string]*fakeengine.Image{"door": panel(10, 10, gold)}
			s.screen.DrawImage(p.Icons["door"], 20, 10)
			s.screen.DrawImage(p.Icons["door"], 0, 10)
		}
	}
}

func TestSprites(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	writePNG(t, "coin.png", framePicture(8, 8, 3))
	writePNG(t, "decoy.png", framePicture(8, 8, 1))
	writePNG(t, "empty.png", image.NewRGBA(image.Rect(0, 0, 2, 2)))
	byImage := func(name string) string {
		return fmt.Sprintf(`touch {"image": %q, "timeout": "0s"}`, filepath.Join(dir, name))
	}
	withStage(t, paintSprites(), func(s *stage) {
		s.ok(`scene {"source": "gear"}`, `"source":"Gear"`, `"target":"Layer"`, `"screen":{"x":60,"y":70,"width":16,`)
		s.ok(`scene {"region": "180,10,1,1"}`, `"source":"coin.png"`, `"total":1`)
		s.ok(`scene {"source": "layer"}`, `"extra":["Layer"]`)

		s.fails(`expect {"condition": "sprite(\"door\")"}`, rpc.KindExpectation, `the sprites "coin.png", "Gear", "Layer"`)
		s.ok(`wait {"condition": "sprite(\"door\")"}`, `"ticks":4`)
		s.fails(`mouse {"sprite": "door"}`, rpc.KindRefused, "ambiguous")
		s.ok(`touch {"sprite": "door", "nth": 2}`)
		s.wantPress(6, 25, 15)
		s.ok(`touch {"sprite": "gear"}`)
		s.wantPress(13, 68, 78)
		s.ok(`touch {"sprite": "coin"}`)
		s.wantPress(20, 184, 14)
		s.ok(byImage("coin.png"))
		s.wantPress(27, 184, 14)

		s.fails(`mouse {"sprite": "Geer", "timeout": "0s"}`, rpc.KindTimeout, `did you mean "Gear"?`)
		s.fails(byImage("empty.png"), rpc.KindRefused, "wholly transparent")
		s.fails(byImage("none.png"), rpc.KindIO, "none.png")
	})
}

func TestAnImageIsAlsoFoundAmongTheScreensPixels(t *testing.T) {
	path := filepath.Join(t.TempDir(), "part.png")
	part := image.NewRGBA(image.Rect(0, 0, 6, 6))
	draw.Draw(part, part.Rect, image.Black, image.Point{}, draw.Src)
	draw.Draw(part, part.Rect.Inset(1), image.NewUniform(gold), image.Point{}, draw.Src)
	writePNG(t, path, part)
	paint := func(s *stage) {
		s.screen.DrawImage(panel(5, 5, gold), 10, 10)
		s.screen.DrawImage(panel(4, 4, gold), 70, 30)
	}
	withStage(t, paint, func(s *stage) {
		s.ok(fmt.Sprintf(`mouse {"image": %q}`, path))
		s.wantPress(3, 72, 32)
	})
}

func TestAPersonsClickIsJournalledWithWhatItIsOn(t *testing.T) {
	sprites := paintSprites()
	paint := func(s *stage) {
		sprites(s)
		s.screen.Print("Play", 40, 30)
	}
	// The clicks are on the label, the gear, one of two doors, and nothing.
	clicks := map[int]image.Point{6: {X: 41, Y: 38}, 8: {X: 70, Y: 75}, 10: {X: 22, Y: 12}, 12: {X: 5, Y: 110}}
	withStage(t, paint, func(s *stage) {
		s.engine.RealInput = func(input *virtual.Snapshot) {
			if at, ok := clicks[s.tick]; ok {
				input.CursorX = float64(at.X)
				input.CursorY = float64(at.Y)
				input.Buttons[0] = virtual.Down
			}
		}
		s.ok(`step {"ticks": 15}`)
		const left = "MouseButtonLeft"
		want := []journal.Aim{
			{Locator: journal.Locator{Text: "Play"}, X: 41, Y: 38, DX: -11, DY: 3, Button: left, Real: true, Still: true},
			{Locator: journal.Locator{Sprite: "Gear"}, X: 70, Y: 75, DX: 2, DY: -3, Button: left, Real: true, Still: true},
		}
		if got := s.aims(); !slices.Equal(got, want) {
			t.Errorf("got %+v", got)
		}
	})
}

func TestAPersonsClickIsNotOnTheGamesOwnCursor(t *testing.T) {
	sprites := paintSprites()
	hand := panel(20, 20, navy)
	glow := panel(20, 20, gold)
	paint := func(s *stage) {
		sprites(s)
		s.pictures.Icons = map[string]*fakeengine.Image{"hand": hand}
		s.screen.DrawImage(hand, 60, 65)
		s.screen.DrawImage(glow, 60, 65)
	}
	withStage(t, paint, func(s *stage) {
		s.engine.CursorMode = "hidden"
		s.engine.RealInput = func(input *virtual.Snapshot) {
			input.CursorX = 70
			input.CursorY = 75
			if s.tick == 6 {
				input.Buttons[0] = virtual.Down
			}
		}
		s.ok(`step {"ticks": 10}`)
		if got := s.aims(); len(got) != 1 || got[0].Sprite != "Gear" {
			t.Errorf("got %+v", got)
		}
	})
}

func TestAGoldensFailureNamesWhatChanged(t *testing.T) {
	sprites := paintSprites()
	paint := func(s *stage) {
		sprites(s)
		s.screen.Print("Same", 100, 0)
		s.screen.Print("Score", 40, 30+s.tick)
	}
	dir := t.TempDir()
	request := fmt.Sprintf(`golden {"name": "a", "dir": %q, "results": %q, "region": "10,5,150,100"`, dir, dir)
	withStage(t, paint, func(s *stage) {
		s.ok(request + `, "update": true}`)
		s.ok(`step {"ticks": 4}`)
		s.fails(request+"}", rpc.KindExpectation,
			"\nDrawn where they differ: sprite Icons.door 10x10 at 20,10; text \"Score\" 30x10 at 40,35\n")
	})
}
