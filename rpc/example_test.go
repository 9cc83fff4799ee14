package rpc_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/ebipilot/ebipilot/rpc"
)

// This needs a game, such as one from "ebipilot launch" with EBIPILOT_SOCKET set.
func ExampleCall() {
	ctx := context.Background()
	game, err := rpc.Dial(os.Getenv("EBIPILOT_SOCKET"))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := rpc.Call(ctx, game, rpc.Input{Key: "D", DurationTicks: 10}); err != nil {
		log.Fatal(err)
	}
	x, err := rpc.Call(ctx, game, rpc.State{Path: "player.x"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("x is %s at tick %d\n", x.Value, x.Tick)

	if err := game.Close(); err != nil {
		log.Fatal(err)
	}
}

func ExampleError() {
	_, err := rpc.Dial("no-such.sock")
	var failure *rpc.Error
	if errors.As(err, &failure) {
		fmt.Println(failure.Kind, failure.Kind.ExitCode(), failure.Message)
	}
	// Output: no_game 3 no game is listening on no-such.sock
}
