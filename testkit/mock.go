package testkit

import (
	"image"
	"sync"
	"testing"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// Updater is the part of an ebiten.Game that every [Mock] calls.
type Updater = interface{ Update() error }

// Mock updates a game in the test's own process, so that the test can read and
// set its fields. The game's calls to ebiten and inpututil see the injected
// input. It is drawn only on request, and the clock and randomness are the process's own.
//
// Each mock has its own input and tick count. Tests may use theirs in parallel,
// and their ticks then take turns. A mock's methods are for its test's goroutine,
// and fail the test on an error.
type Mock struct {
	t       testing.TB
	game    Updater
	engine  virtual.MockEngine
	devices virtual.Devices
	ticks   int64
	ended   bool

	// screen is nil until the game is first laid out. window is zero until Layout sets it.
	screen virtual.MockScreen
	window image.Point
	// drawn is true while the screen has the picture of the last tick.
	drawn bool
	// folder is for what a failed golden leaves. It is chosen at the first golden.
	folder string
}

const patchAdvice = `Run it as "ebipilot exec -- go test ./...", or run "ebipilot patch" once and then plain go test.`

// engineTurn is held by the mock whose input the engine's functions report.
var engineTurn sync.Mutex

// NewMock returns a mock at tick 0, with nothing pressed and the cursor at 0,0.
//
// The test must be built against the patched engine: run it as
// "ebipilot exec -- go test ./...", or "ebipilot patch" the module. A game that
// reads its input through module library needs neither.
func NewMock(t testing.TB, game Updater) *Mock {
	t.Helper()
	if virtual.NewMockEngine == nil {
		t.Fatal("testkit: NewMock needs the patched engine, and this test was built without it, " +
			"so the game would see no input.\n" + patchAdvice)
	}
	if game == nil {
		t.Fatal("testkit: NewMock needs a game, not nil")
	}
	m := &Mock{t: t, game: game, engine: virtual.NewMockEngine()}
	engineTurn.Lock()
	defer engineTurn.Unlock()
	m.engine.Enter()
	return m
}

// Game returns the game that was given to [NewMock].
func (m *Mock) Game() Updater { return m.game }

// InjectKeyPress puts a key down from the next tick on.
func (m *Mock) InjectKeyPress(key Key) {
	m.t.Helper()
	for _, c := range m.chord(key) {
		m.devices.Press(c)
	}
}

// InjectKeyRelease lets a key up from the next tick on.
func (m *Mock) InjectKeyRelease(key Key) {
	m.t.Helper()
	for _, c := range m.chord(key) {
		m.devices.Release(c)
	}
}

// InjectMousePosition moves the cursor from the next tick on.
func (m *Mock) InjectMousePosition(x, y int) { m.devices.MoveCursor(float64(x), float64(y)) }

// InjectMouseButtonPress puts a button down from the next tick on.
func (m *Mock) InjectMouseButtonPress(button MouseButton) {
	m.t.Helper()
	m.devices.Press(m.button(button))
}

// InjectMouseButtonRelease lets a button up from the next tick on.
func (m *Mock) InjectMouseButtonRelease(button MouseButton) {
	m.t.Helper()
	m.devices.Release(m.button(button))
}

// InjectWheel turns the wheel for the next tick.
func (m *Mock) InjectWheel(x, y float64) { m.devices.Scroll(x, y) }

// Tick calls Update once. An error from it fails the test, except for
// ebiten.Termination, which ends the game: later ticks do nothing.
func (m *Mock) Tick() {
	m.t.Helper()
	m.Ticks(1)
}

// Ticks is [Mock.Tick] n times.
func (m *Mock) Ticks(n int) {
	m.t.Helper()
	if n < 0 {
		m.t.Fatalf("testkit: cannot run %d ticks", n)
	}
	engineTurn.Lock()
	defer engineTurn.Unlock()
	for range n {
		if m.ended {
			return
		}
		input := virtual.Snapshot{NumLock: true}
		m.devices.Merge(&input, inputmode.InjectionOnly)
		m.ticks++
		m.drawn = false
		var err error
		if m.ended, err = m.engine.Tick(&input, m.game.Update); err != nil {
			m.t.Fatalf("testkit: Update failed at tick %d: %v", m.ticks, err)
		}
	}
}

// Ended reports whether Update has returned ebiten.Termination.
func (m *Mock) Ended() bool { return m.ended }

func (m *Mock) chord(key Key) (controls []virtual.Control) {
	m.t.Helper()
	name, err := nameOf(key, "Key")
	if err != nil {
		fatal(m.t, err)
	}
	chord, _, err := keys.ParseChord(name)
	if err != nil {
		fatal(m.t, err)
	}
	for _, k := range chord {
		controls = append(controls, virtual.Key(k))
	}
	return controls
}

func (m *Mock) button(button MouseButton) virtual.Control {
	m.t.Helper()
	name, err := nameOf(button, "MouseButton")
	if err != nil {
		fatal(m.t, err)
	}
	parsed, err := keys.ParseButton(name)
	if err != nil {
		fatal(m.t, err)
	}
	return virtual.Button(parsed)
}
