// Package user has tests such as a user would write. The e2e tests copy it
// into a module with the probe game and run it there; here it is only linted.
package user

import (
	"errors"
	"fmt"
	"image"
	"os"
	"strconv"
	"testing"

	"github.com/ebipilot/ebipilot/testkit"
	"github.com/hajimehoshi/ebiten/v2"
)

func TestWalk(t *testing.T) {
	for i := range 4 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			game := testkit.Launch(t, "../probe")
			if err := errors.Join(
				game.HoldKey(ebiten.KeyD, 10),
				game.Expect("x == 10"),
				game.HoldGamepadButton(ebiten.StandardGamepadButtonLeftRight, 1),
				game.MoveMouse(i, 5),
				game.HoldMouseButton(ebiten.MouseButtonLeft, 1),
				game.Expect(fmt.Sprintf("len(clicks) == 1 && clicks[0].x == %d", i)),
			); err != nil {
				t.Fatal(err)
			}
			if game.PressKey(ebiten.MouseButtonLeft) == nil {
				t.Error("a mouse button was taken for a key")
			}
		})
	}
}

func TestFails(t *testing.T) {
	game := testkit.Launch(t, "../probe")
	t.Fatal(errors.Join(game.PressKey("F1"), game.Expect("x == 99")))
}

func TestHangs(t *testing.T) {
	fmt.Println(testkit.Launch(t, "../probe").PID())
	select {}
}

func TestGolden(t *testing.T) {
	game := testkit.Launch(t, "../probe")
	steps, _ := strconv.Atoi(os.Getenv("STEPS"))
	if err := errors.Join(game.HoldKey(ebiten.KeyD, int64(steps)), game.Golden("walked", testkit.Mask(image.Rect(100, 0, 160, 1)))); err != nil {
		t.Fatal(err)
	}
}
