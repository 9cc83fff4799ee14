package widgets_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/game/widgets"
)

// These types have the names and fields by which ebitenui's are known.
type (
	MultiOnce struct{}
	Widget    struct {
		Rect       image.Rectangle
		LayoutData any
		CustomData any
		Disabled   bool
		visibility int
	}
	UI struct {
		Container     any
		focusedWidget any
		inputLayerers []any
		windows       []*Window
	}
	Window struct {
		init      *MultiOnce
		container any
	}
	Container struct {
		init     *MultiOnce
		widget   *Widget
		children []any
	}
	Panel struct{ Container }
	Text  struct{ Label string }

	Button struct {
		init    *MultiOnce
		widget  *Widget
		text    *Text
		focused bool
	}
	Checkbox struct {
		init   *MultiOnce
		widget *Widget
		state  int
	}
	ComboButton struct {
		init           *MultiOnce
		ContentVisible bool
		button         *Button
		content        any
	}
	Slider struct {
		init    *MultiOnce
		widget  *Widget
		handle  *Button
		Current int
	}
)

var once = &MultiOnce{}

// baseAt returns the base of a widget that is 40x10.
func baseAt(y, visibility int, data any) *Widget {
	return &Widget{Rect: image.Rect(0, y, 40, y+10), CustomData: data, visibility: visibility}
}

func buttonAt(y int, label string) *Button {
	return &Button{init: once, widget: baseAt(y, 0, nil), text: &Text{Label: label}}
}

func containerOf(visibility int, children ...any) *Container {
	return &Container{init: once, widget: baseAt(0, visibility, nil), children: children}
}

// checkList compares a game's widgets with a line for each, and checks that their paths lead somewhere.
func checkList(t *testing.T, game any, want ...string) {
	t.Helper()
	list, cut, err := widgets.List(game)
	if err != nil || cut {
		t.Fatalf("cut is %t, and the error %v", cut, err)
	}
	var got []string
	for _, w := range list {
		line := fmt.Sprintf("%d %s %q %s %s %v %s", w.Depth, w.Kind, w.Label, w.Value, w.Data, w.Box, w.Path)
		if w.Hidden {
			line += " hidden"
		}
		if w.Focused {
			line += " focused"
		}
		got = append(got, strings.Join(strings.Fields(line), " "))
		path, err := state.ParsePath(w.Path)
		if err == nil {
			_, err = path.Query(game)
		}
		if err != nil {
			t.Error(err)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestEbitenUI(t *testing.T) {
	type fancyButton struct{ *Button }
	start := buttonAt(10, "Start")
	start.focused = true
	volume := &Slider{init: once, widget: baseAt(20, 0, "volume"), handle: buttonAt(20, ""), Current: 7}
	root := containerOf(0,
		start,
		volume,
		&Panel{*containerOf(2, &Checkbox{init: once, widget: baseAt(30, 0, nil), state: 1})},
		&ComboButton{init: once, button: buttonAt(40, "Easy"), content: buttonAt(50, "Hard")},
		nil,
	)
	root.children = append(root.children, root)
	dialog := &Window{init: once, container: containerOf(0, &fancyButton{buttonAt(60, "OK")})}
	ui := &UI{Container: root, focusedWidget: start, inputLayerers: []any{root}, windows: []*Window{dialog}}
	checkList(t, &struct{ ui, again, volume any }{ui: ui, again: ui, volume: volume},
		`0 Container "" (0,0)-(40,10) ui.Container`,
		`1 Button "Start" (0,10)-(40,20) ui.Container.children[0] focused`,
		`1 Slider "" 7 "volume" (0,20)-(40,30) volume`,
		`1 Panel "" (0,0)-(40,10) ui.Container.children[2] hidden`,
		`2 Checkbox "" true (0,30)-(40,40) ui.Container.children[2].children[0] hidden`,
		`1 ComboButton "Easy" (0,40)-(40,50) ui.Container.children[3]`,
		`2 Button "Hard" (0,50)-(40,60) ui.Container.children[3].content hidden`,
		`0 Window "" (0,0)-(40,10) ui.windows[0]`,
		`1 fancyButton "OK" (0,60)-(40,70) ui.windows[0].container.children[0]`,
	)
}

func TestAGamesOwnUIIsNotTheLibrarys(t *testing.T) {
	type UI struct{ Container any }
	checkList(t, &struct{ UI UI }{UI{Container: containerOf(0, buttonAt(0, "Start"))}})
}
