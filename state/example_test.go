package state_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/ebipilot/ebipilot/state"
)

type enemy struct {
	kind string
	hp   int
}

type world struct{ enemies []enemy }

var game = &world{
	enemies: []enemy{{kind: "bat", hp: 2}, {kind: "troll", hp: 9}},
}

func ExampleExpect() {
	fmt.Println(state.Expect(game, "any(enemies, it.hp < 5)"))
	fmt.Println(state.Expect(game, "len(enemies) == 0"))

	err := state.Expect(game, "enemies[2].hp == 1")
	fmt.Println(errors.Is(err, state.ErrPathNotFound))
	// Output:
	// <nil>
	// expected len(enemies) == 0; len(enemies) was 2
	// true
}

func ExamplePath() {
	path, err := state.ParsePath("enemies.1")
	if err != nil {
		log.Fatal(err)
	}
	value, _ := path.Query(game)
	text, _ := path.JSON(game)
	fmt.Println(path, value, string(text))
	// Output: enemies[1] {troll 9} {"kind":"troll","hp":9}
}
