package widgets_test

import (
	"image"
	"image/color"
	"testing"
)

// These types have the names and fields by which debugui's are known.
type (
	Context struct {
		scaleMinus1    int
		idToContainer  map[string]*debugWindow
		rootContainers []*debugWindow
	}
	debugWindow struct {
		layout      struct{ Bounds image.Rectangle }
		open        bool
		commandList []command
	}
	command struct {
		typ              int
		rect, text, icon operands
	}
	operands struct {
		rect  image.Rectangle
		pos   image.Point
		color color.Color
		str   string
		icon  int
	}
)

func frame(grey uint8, x, y, width int) command {
	return command{typ: 2, rect: operands{rect: image.Rect(x, y, x+width, y+16), color: color.RGBA{R: grey}}}
}

func text(grey uint8, x, y int, s string) command {
	return command{typ: 3, text: operands{pos: image.Pt(x, y), color: color.RGBA{R: grey}, str: s}}
}

func icon(number, x, y int) command {
	return command{typ: 4, icon: operands{rect: image.Rect(x, y, x+16, y+16), icon: number}}
}

func debugGame(scale int, commands ...command) *Context {
	window := &debugWindow{open: true, commandList: commands}
	window.layout.Bounds = image.Rect(0, 0, 200, 300)
	return &Context{
		scaleMinus1:    scale - 1,
		idToContainer:  map[string]*debugWindow{"tools": window},
		rootContainers: []*debugWindow{window, {open: false}},
	}
}

func TestDebugUI(t *testing.T) {
	game := debugGame(1,
		frame(30, 0, 0, 200), text(240, 24, 4, "Tools"),
		frame(43, 188, 24, 12), frame(30, 188, 24, 12),
		frame(95, 5, 30, 60), frame(60, 4, 29, 1), text(230, 20, 30, "Go"),
		frame(75, 5, 50, 60), text(230, 70, 50, "Beside"),
		frame(30, 5, 70, 16), icon(1, 5, 70), text(230, 26, 70, "God"),
		frame(35, 5, 90, 100), frame(75, 40, 90, 8), text(230, 45, 90, "0.50"),
		frame(40, 5, 110, 100), text(230, 10, 110, "Ann"),
		frame(75, 5, 130, 100), text(230, 20, 130, "Easy"), icon(4, 89, 130),
		icon(2, 5, 150), text(230, 21, 150, "More"),
	)
	checkList(t, game,
		`0 Window "Tools" true (0,0)-(200,300) rootContainers[0]`,
		`1 Button "Go" (5,30)-(65,46) rootContainers[0].commandList[4]`,
		`1 Button "" (5,50)-(65,66) rootContainers[0].commandList[7]`,
		`1 Text "Beside" (70,50)-(106,66) rootContainers[0].commandList[8]`,
		`1 Checkbox "God" true (5,70)-(44,86) rootContainers[0].commandList[9]`,
		`1 Slider "" 0.50 (5,90)-(105,106) rootContainers[0].commandList[12]`,
		`1 TextField "" "Ann" (5,110)-(105,126) rootContainers[0].commandList[15]`,
		`1 Dropdown "" "Easy" (5,130)-(105,146) rootContainers[0].commandList[17]`,
		`1 Header "More" false (5,150)-(45,166) rootContainers[0].commandList[20]`,
	)
}

func TestDebugUIScale(t *testing.T) {
	checkList(t, debugGame(2, frame(75, 5, 30, 60)),
		`0 Window "" (0,0)-(400,600) rootContainers[0]`,
		`1 Button "" (10,60)-(130,92) rootContainers[0].commandList[0]`,
	)
}
