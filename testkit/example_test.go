package testkit_test

import (
	"errors"
	"image"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/testkit"
)

// t stands for the test's own. The tests in examples/crates are like these, and run.
var t *testing.T

func ExampleLaunch() {
	game := testkit.Launch(t, "./cmd/mygame", testkit.WithSeed(7))
	if err := errors.Join(
		game.ClickText("New game"),
		game.PressKey("ArrowRight"),
		game.WaitUntil("score >= 1", 10*time.Second),
		game.Expect("player.hp == 3"),
	); err != nil {
		t.Fatal(err)
	}
}

func ExampleState() {
	game := testkit.Launch(t, "./cmd/mygame")
	player, err := testkit.State[struct{ X, Y float64 }](game, "player")
	if err != nil || player.Y != 0 {
		t.Fatalf("the player starts at %v (%v)", player, err)
	}
}

func ExampleGame_Golden() {
	game := testkit.Launch(t, "./cmd/mygame")
	clock := image.Rect(0, 0, 120, 16)
	if err := game.Golden("title", testkit.Mask(clock)); err != nil {
		t.Fatal(err)
	}
}

type counter struct{ updates int }

func (c *counter) Update() error {
	c.updates++
	return nil
}

func ExampleNewMock() {
	game := &counter{}
	m := testkit.NewMock(t, game)
	m.InjectKeyPress("D")
	m.Ticks(10)
	if game.updates != 10 {
		t.Errorf("there were %d updates", game.updates)
	}
}
