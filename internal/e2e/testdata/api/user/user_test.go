// Package user has tests such as a user would write. The e2e tests copy it
// into a module with the probe game and run it there; here it is only linted.
package user

import (
	"fmt"
	"image"
	"os"
	"strconv"
	"testing"

	"github.com/ebipilot/ebipilot/testkit"
	"github.com/hajimehoshi/ebiten/v2"
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWalk(t *testing.T) {
	for i := range 4 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			game := testkit.Launch(t, "../probe")
			noError(t, game.HoldKey(ebiten.KeyD, 10))
			noError(t, game.Expect("x == 10"))
			noError(t, game.HoldGamepadButton(ebiten.StandardGamepadButtonLeftRight, 1))
			noError(t, game.MoveMouse(i, 5))
			noError(t, game.HoldMouseButton(ebiten.MouseButtonLeft, 1))
			noError(t, game.Expect(fmt.Sprintf("len(clicks) == 1 && clicks[0].x == %d", i)))
			if game.PressKey(ebiten.MouseButtonLeft) == nil {
				t.Error("a mouse button was taken for a key")
			}
		})
	}
}

// TestFails fails on purpose, after the game has printed something.
func TestFails(t *testing.T) {
	game := testkit.Launch(t, "../probe")
	noError(t, game.PressKey("F1"))
	noError(t, game.Expect("x == 99"))
}

// TestHangs prints its game's pid, and waits to be killed.
func TestHangs(t *testing.T) {
	game := testkit.Launch(t, "../probe")
	fmt.Println(game.PID())
	select {}
}

// TestGolden walks as far as the variable STEPS says, so that its picture can be changed from outside.
func TestGolden(t *testing.T) {
	game := testkit.Launch(t, "../probe")
	steps, err := strconv.ParseInt(os.Getenv("STEPS"), 10, 64)
	noError(t, err)
	noError(t, game.HoldKey(ebiten.KeyD, steps))
	noError(t, game.Golden("walked", testkit.Mask(image.Rect(100, 0, 160, 1))))
}
