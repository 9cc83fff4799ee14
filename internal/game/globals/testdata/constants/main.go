// Command constants prints what paths and labels make of its own constants.
package main

import (
	"fmt"
	"log"
	"math"
	"os"

	"github.com/ebipilot/ebipilot/internal/game/globals"
	"github.com/ebipilot/ebipilot/internal/game/state"
)

type mode int

const (
	title mode = iota - 1
	playing
	// defaultMode comes later, so it is not the name that is shown.
	defaultMode = playing
)

// level is used only by a variable, so the linker drops its descriptor.
type level uint8

const cave level = 1

const (
	maxHP        = 10
	all   uint64 = math.MaxUint64
)

var stage level

func main() {
	// The value depends on the arguments, so that the compiler keeps the variable.
	stage = level(len(os.Args))
	game := &state.Game{
		Value:     &struct{ Mode mode }{Mode: defaultMode},
		Variables: globals.Packages,
		Constants: globals.Constants,
	}
	labels := state.NewLabels(game)
	for _, name := range []string{"Mode", "main", "title", "maxHP", "all"} {
		data, _, err := state.Path{Segments: []string{name}}.Snapshot(game, state.Limits{Labels: labels})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s ", data)
	}
	fmt.Print(labels.Constants)
}
