package main

import (
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/testkit"
	"github.com/hajimehoshi/ebiten/v2"
)

func TestMock(t *testing.T) {
	g := &game{}
	m := testkit.NewMock(t, g)
	m.InjectKeyPress(ebiten.KeyD)
	m.InjectMousePosition(4, 3)
	m.Ticks(2)
	m.InjectKeyRelease(ebiten.KeyD)
	m.Tick()
	if want := []string{`4,3 0 "d" +D D:1`, `4,3 0 "" D:2`, `4,3 0 "" -D`}; !slices.Equal(g.seen, want) {
		t.Errorf("the game saw %q, want %q", g.seen, want)
	}
}
