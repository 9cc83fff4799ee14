package e2e

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

func launchSigns(t *testing.T, engine string, opts ...testkit.Option) *testkit.Game {
	t.Helper()
	return testkit.Launch(t, gameBinary(t, engine, "signs"), append(opts, testkit.WithTimeout(testTimeout))...)
}

func boundsOf(b rpc.Box) image.Rectangle { return new(rpc.Rect(b)).Bounds() }

// painted returns the box of the pixels that have a colour.
func painted(p *image.RGBA, c color.RGBA) (box image.Rectangle) {
	for i := range len(p.Pix) / 4 {
		if x, y := i%p.Rect.Dx(), i/p.Rect.Dx(); p.RGBAAt(x, y) == c {
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return box
}

// Each box is checked against where the text's own colour is in the screenshot.
func TestTextIsWhereItsPixelsAre(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		g := launchSigns(t, engine)
		noError(t, g.Step(19))
		screen := must(g.Screenshot())(t)
		var texts []string
		for _, l := range must(g.Texts())(t) {
			texts = append(texts, l.Text)
			n, err := strconv.Atoi(strings.TrimPrefix(l.Text, "ink "))
			if err != nil {
				continue
			}
			ink, box := painted(screen, color.RGBA{uint8(n), 0xff, 0x40, 0xff}), boundsOf(l.Box)
			if ink.Empty() || !ink.In(box) || !box.In(ink.Inset(-8)) {
				t.Errorf("%q is said to be at %v, but its pixels are at %v", l.Text, box, ink)
			}
		}
		want := []string{"debug one", "debug two", "ink 1", "ink 2", "ink 3", "ink 4", "ink 5", "ink 6", "ink 7", "ink 8", "ink 9", "tick 20"}
		if !slices.Equal(slices.Sorted(slices.Values(texts)), want) {
			t.Errorf("got %q", texts)
		}
		if got := call(t, g.Client(), rpc.Text{Find: "two"}).Texts; len(got) != 1 || got[0].Box != (rpc.Box{X: 313, Y: 20, Width: 54, Height: 16}) {
			t.Errorf("got %v", got)
		}
	})
}

func TestClickingAndWaitingForText(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		// With Draw skipped, whatever needs the text must have it drawn.
		g := launchSigns(t, engine, testkit.WithSkipDraw())
		_, err := rpc.Call(t.Context(), g.Client(), rpc.Mouse{Text: "Start", Timeout: new(time.Second / 10)})
		wantError(t, err, rpc.KindTimeout, `after 6 ticks, no text has "Start"; the screen shows `, `"tick 7"`)
		noError(t, errors.Join(g.Step(5), g.Expect(`text("tick 12") && !text("Start")`), g.WaitUntil(`text("ck 15")`, time.Second), g.Expect("ticks == 15")))
		wantError(t, g.Expect(`text("GAME OVER")`), rpc.KindExpectation, `text("GAME OVER") was false at tick 15; the screen shows `)

		// It appears at tick 30. Then come a tick to move, six down and one up.
		noError(t, errors.Join(g.ClickText("Start"), g.Expect("ticks == 38"), g.ClickText("over"), g.TapText("Start")))
		wantError(t, g.ClickText("Buy"), rpc.KindRefused, "ambiguous", "\n  1. \"Buy\" ", "\n  2. \"Buy\" ")
		call(t, g.Client(), rpc.Mouse{Text: "Buy", Nth: 2})
		now := readState[int](t, g, "ticks")
		noError(t, g.Timeline(0, rpc.Scheduled{At: 3, Input: rpc.Mouse{Text: fmt.Sprint("tick ", now+3), Action: rpc.Position}}))
		if got := readState[[]int](t, g, "pressed"); !slices.Equal(got, []int{1, 0, 1, 3}) {
			t.Errorf("the buttons %v were pressed", got)
		}
	})
}

func TestSceneAndImage(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		g := launchSigns(t, engine)
		noError(t, g.Step(1))
		got := call(t, g.Client(), rpc.Scene{Source: "cached"}).Draws
		if len(got) != 2 || got[0].Source != "main.cached" || got[0].Box != (rpc.Box{X: 10, Y: 60, Width: 200, Height: 45}) || got[0].Target != "" ||
			*got[1].Region != (rpc.Box{Y: 30, Width: 100, Height: 30}) || got[1].Target != "layer" {
			t.Errorf("got %+v", got)
		}
		if page := call(t, g.Client(), rpc.Scene{Offset: 1, Limit: 2}); len(page.Draws) != 2 || page.Draws[0].Kind != "fill" || page.Draws[1].Text != "ink 1" {
			t.Errorf("got %+v", page)
		}

		saved := must(golden.Read(call(t, g.Client(), rpc.Image{Path: "main.cached", Output: t.TempDir() + "/"}).Path))(t)
		if ink := painted(saved, color.RGBA{6, 0xff, 0x40, 0xff}); saved.Rect.Size() != image.Pt(100, 60) || ink.Empty() || ink.Min.Y < 30 || saved.Pix[3] != 0 {
			t.Errorf("got a picture of %v with ink at %v", saved.Rect, ink)
		}
		_, err := rpc.Call(t.Context(), g.Client(), rpc.Image{Path: "ticks", Base64: true})
		wantError(t, err, rpc.KindRefused, "ticks is of type int, not an image")
	})
}

func TestTextOf2048HasEveryTileAtItsPlace(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		g := testkit.Launch(t, protocol.EngineModule+"/examples/2048@"+engine, testkit.WithTimeout(testTimeout))
		for move := range 30 {
			noError(t, g.HoldKey([]string{"Left", "Down", "Right"}[move%3], 20))
			var want, got []string
			for _, tile := range readState[[]struct {
				Key struct{ Current struct{ X, Y, Value int } }
			}](t, g, "board.tiles") {
				want = append(want, fmt.Sprint(tile.Key.Current))
			}
			// The board is 340 pixels a side, in the middle of 420x600.
			for _, l := range must(g.Texts())(t) {
				got = append(got, fmt.Sprintf("{%d %d %s}", (l.X+l.Width/2-40)/85, (l.Y+l.Height/2-130)/85, l.Text))
			}
			if slices.Sort(want); !slices.Equal(slices.Sorted(slices.Values(got)), want) || len(want) < 2 {
				t.Fatalf("after move %d the text is %v, and the tiles are %v", move, got, want)
			}
		}
	})
}
