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
	_, held := rpc.Call(ctx, game, rpc.Input{Key: "D", DurationTicks: 10})
	x, read := rpc.Call(ctx, game, rpc.State{Path: "player.x"})
	if err := errors.Join(held, read, game.Close()); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("x is %s at tick %d\n", x.Value, x.Tick)
}

func ExampleError() {
	_, err := rpc.Dial("no-such.sock")
	if e := new(rpc.Error); errors.As(err, &e) {
		fmt.Println(e.Kind, e.Kind.ExitCode(), e.Message)
	}
	// Output: no_game 3 no game is listening on no-such.sock
}
