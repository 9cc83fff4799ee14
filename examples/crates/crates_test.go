package main

import (
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/testkit"
	"github.com/hajimehoshi/ebiten/v2"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWallsStopThePlayer(t *testing.T) {
	t.Parallel()
	game := testkit.Launch(t, ".")
	check(t, game.HoldKey(ebiten.KeyArrowUp, 60))

	player, err := testkit.State[struct{ X, Y int }](game, "board.player")
	check(t, err)
	if player.X != 1 || player.Y != 1 {
		t.Errorf("the player is at %+v, want the top left corner", player)
	}
}

func TestUndoPullsACrateBack(t *testing.T) {
	t.Parallel()
	game := testkit.Launch(t, ".")
	check(t, game.PressKey(ebiten.KeyArrowRight))
	check(t, game.WaitUntil("board.crates[0].x == 4", time.Second))
	check(t, game.ReleaseKey(ebiten.KeyArrowRight))
	check(t, game.HoldKey(ebiten.KeyU, 1))
	check(t, game.Expect("board.crates[0].x == 3 && board.player.x == 2"))
}

func TestACrateOnAGoalTurnsGreen(t *testing.T) {
	t.Parallel()
	game := testkit.Launch(t, ".")
	check(t, game.HoldKey(ebiten.KeyArrowRight, 31))

	picture, err := game.Screenshot()
	check(t, err)
	if got := picture.RGBAAt(230, 126); got != goalColor {
		t.Errorf("the crate's corner is %v, want %v", got, goalColor)
	}
}

func TestScripts(t *testing.T) {
	t.Parallel()
	check(t, testkit.Launch(t, ".").RunScript("solve.pilot.json"))
	check(t, testkit.Launch(t, ".", testkit.WithArgs("-level", "2")).RunScript("restart.pilot.json"))
}

func TestTheFirstScreen(t *testing.T) {
	t.Parallel()
	check(t, testkit.Launch(t, ".").Golden("level1"))
}
