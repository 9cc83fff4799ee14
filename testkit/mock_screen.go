package testkit

import (
	"image"

	_ "github.com/ebipilot/ebipilot/internal/host/headlesstest" // A mock renders without a window.
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// Layout calls the game's Layout or LayoutF for a window of some size, and returns the
// size of the screen. [Mock.Draw] uses that window from then on.
//
// The first call of Layout, Draw, Screenshot or Golden in a test binary starts the renderer,
// which needs the patched engine, but no display. Until then, reading the pixels of
// any ebiten.Image panics, as it does before RunGame.
func (m *Mock) Layout(outsideWidth, outsideHeight int) (screenWidth, screenHeight int) {
	m.t.Helper()
	if outsideWidth <= 0 || outsideHeight <= 0 {
		m.t.Fatalf("testkit: a window cannot be %dx%d", outsideWidth, outsideHeight)
	}
	engineTurn.Lock()
	defer engineTurn.Unlock()
	m.window = image.Pt(outsideWidth, outsideHeight)
	size := m.layOut()
	return size.X, size.Y
}

// Draw calls the game's Layout and then its Draw. Ticks do not, so a game that builds its
// picture over several frames needs a Draw after each.
func (m *Mock) Draw() {
	m.t.Helper()
	engineTurn.Lock()
	defer engineTurn.Unlock()
	m.draw()
}

// Screenshot returns the picture of the last tick. It calls [Mock.Draw] first, unless that has
// been called since the last tick or Layout.
func (m *Mock) Screenshot() *image.RGBA {
	m.t.Helper()
	engineTurn.Lock()
	defer engineTurn.Unlock()
	if !m.drawn {
		m.draw()
	}
	pixels, err := m.screen.Pixels()
	if err != nil {
		m.t.Fatalf("testkit: the screen could not be read at tick %d: %v", m.ticks, err)
	}
	return pixels
}

// Golden is [Game.Golden] for [Mock.Screenshot]. A mismatch is returned, and does not fail the test.
func (m *Mock) Golden(name string, opts ...GoldenOption) error {
	m.t.Helper()
	pixels := m.Screenshot()
	if m.folder == "" {
		m.folder = folderFor(m.t, "")
	}
	params := goldenParams(name, m.folder, opts)
	return checkGolden(m.t, params, pixels, golden.Origin{Renderer: m.screen.Renderer()})
}

// draw needs engineTurn to be held.
func (m *Mock) draw() {
	m.t.Helper()
	m.layOut()
	if err := m.screen.Draw(); err != nil {
		m.t.Fatalf("testkit: Draw failed at tick %d: %v", m.ticks, err)
	}
	m.drawn = true
}

// layOut returns the size of the screen. engineTurn must be held.
func (m *Mock) layOut() image.Point {
	m.t.Helper()
	m.openScreen()
	m.engine.Enter()
	m.drawn = false
	window := m.window
	if window == (image.Point{}) {
		window = m.screen.Window()
	}
	size, err := m.screen.Layout(window)
	if err != nil {
		fatal(m.t, err)
	}
	return size
}

func (m *Mock) openScreen() {
	m.t.Helper()
	if m.screen != nil {
		return
	}
	if virtual.NewMockScreen == nil {
		m.t.Fatal("testkit: a mock cannot draw without this release's patched engine.\n" + patchAdvice)
	}
	screen, err := virtual.NewMockScreen(m.game)
	if err != nil {
		m.t.Fatalf("testkit: the mock cannot draw: %v", err)
	}
	m.screen = screen
}
