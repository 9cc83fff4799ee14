// Package mocked has white-box tests such as a user would write. The e2e tests
// run them on each engine, with and without the fork; here they are only linted.
package mocked

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/testkit"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// game records the input that each Update sees.
type game struct {
	// seen has a line for each tick, in three parts: the D key, the right mouse button, and the rest.
	seen []string
	// end is what Update returns.
	end error
}

func (g *game) Update() error {
	key := fmt.Sprint(
		ebiten.IsKeyPressed(ebiten.KeyD),
		inpututil.IsKeyJustPressed(ebiten.KeyD),
		inpututil.IsKeyJustReleased(ebiten.KeyD),
		inpututil.KeyPressDuration(ebiten.KeyD),
	)
	button := fmt.Sprint(
		inpututil.MouseButtonPressDuration(ebiten.MouseButtonRight),
		inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonRight),
	)
	x, y := ebiten.CursorPosition()
	_, wheel := ebiten.Wheel()
	chars := string(ebiten.AppendInputChars(nil))
	g.seen = append(g.seen, fmt.Sprintf("%s; %s; %d,%d %v %s", key, button, x, y, wheel, chars))
	return g.end
}

func (g *game) check(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(g.seen, want) {
		t.Errorf("the game saw\n%q, want\n%q", g.seen, want)
	}
}

// Each subtest leaves a key and a button down, which the others must not see.
func TestInput(t *testing.T) {
	for i := range 8 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			g := &game{}
			m := testkit.NewMock(t, g)
			t.Parallel()
			m.Tick()
			m.InjectKeyPress(ebiten.KeyD)
			m.InjectMousePosition(40, 30)
			m.InjectMouseButtonPress(ebiten.MouseButtonRight)
			m.InjectWheel(0, -2)
			m.Ticks(2)
			m.InjectKeyRelease("d")
			m.InjectMouseButtonRelease("right")
			m.Ticks(2)
			m.InjectKeyPress("Shift+D")
			m.InjectMouseButtonPress("right")
			m.Tick()
			g.check(t,
				"false false false 0; 0 false; 0,0 0 ",
				"true true false 1; 1 false; 40,30 -2 d",
				"true false false 2; 2 false; 40,30 0 ",
				"false false true 0; 0 true; 40,30 0 ",
				"false false false 0; 0 false; 40,30 0 ",
				"true true false 1; 1 false; 40,30 0 D",
			)
		})
	}
}

func TestTwoMocksTakeTurns(t *testing.T) {
	held := &game{}
	idle := &game{}
	first := testkit.NewMock(t, held)
	first.InjectKeyPress(ebiten.KeyD)
	first.Tick()
	second := testkit.NewMock(t, idle)
	if ebiten.IsKeyPressed(ebiten.KeyD) || second.Game() != idle {
		t.Error("the second mock is not clean")
	}
	second.Ticks(2)
	first.Tick()
	held.check(t, "true true false 1; 0 false; 0,0 0 d", "true false false 2; 0 false; 0,0 0 ")
	idle.check(t, "false false false 0; 0 false; 0,0 0 ", "false false false 0; 0 false; 0,0 0 ")
}

func TestTerminationEndsTheGame(t *testing.T) {
	g := &game{end: fmt.Errorf("quit: %w", ebiten.Termination)}
	m := testkit.NewMock(t, g)
	m.Ticks(5)
	if len(g.seen) != 1 || !m.Ended() {
		t.Errorf("there were %d updates", len(g.seen))
	}
}

// TestMustFail fails on purpose, for the e2e tests to check its message.
func TestMustFail(t *testing.T) {
	m := testkit.NewMock(t, &game{end: errors.New("no level")})
	m.Tick()
}
