// Command game prints its own package variables as paths see them. The test of package
// globals builds it, as go test leaves the debug information out of a test's own binary.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/globals"
	"github.com/ebipilot/ebipilot/internal/game/state"
)

// These two types are used only by variables, so the linker drops their descriptors.
type (
	hero struct {
		Name  string
		hp    int8
		items [2]uint16
		rest  time.Duration
		pet   any
	}
	link struct {
		id   int
		next *link
	}
)

var (
	level  int
	player hero
	chain  link
	scores map[string]int
	funcs  []any
)

type bell struct{ rings int }

func (b *bell) ring() { b.rings++ }

//go:noinline
func counter(count int, name string) func() string {
	return func() string {
		count++
		return name[:count]
	}
}

// sender holds its arguments themselves, which the debug information describes as pointers to them.
//
//go:noinline
func sender(pet struct{ kind any }, name string) func(chan struct{ kind any }, chan string) {
	return func(pets chan struct{ kind any }, names chan string) {
		pets <- pet
		names <- name
	}
}

//go:noinline
func constant[T any](value T) func() T { return func() T { return value } }

func main() {
	// The values depend on the arguments, so that the compiler keeps every variable.
	one := len(os.Args)
	level = 3 * one
	player = hero{Name: "Ann", hp: int8(one), items: [2]uint16{4, 5}, rest: time.Second, pet: "cat"}
	chain.id = one
	scores = map[string]int{"Ann": one}
	funcs = []any{
		counter(one, "Ann"),
		(&bell{rings: one}).ring,
		sender(struct{ kind any }{kind: "cat"}, os.Args[0]),
		constant(&player),
	}
	state.UseProgram(state.Program{Variables: globals.Packages, Captures: globals.Captures})

	// The test may replace this program's file before it closes the input.
	if _, err := io.Copy(io.Discard, os.Stdin); err != nil {
		log.Fatal(err)
	}
	game := &state.Game{Variables: globals.Packages}
	data, _, err := state.Path{Segments: []string{"main"}}.Snapshot(game, state.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(data))
}
