package main

import (
	"context"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/rpc"
)

// gameTimeout bounds a game's start, each of its requests, and its end.
const gameTimeout = 2 * time.Minute

// One of tapKeys is tapped every tapEvery ticks. peers/vmhost gives its guest the same input.
const tapEvery = 20

var tapKeys = []string{"Space", "Left", "Down", "Right", "Up"}

// game is a game under ebipilot, headless and paused.
type game struct {
	ctx    context.Context
	client *rpc.Client
	pid    int
	// close ends the game.
	close func()
}

func (b *bench) startGame(program build.Program, w way) (*game, error) {
	launched, err := b.launchIn(w, session.Built{Program: program})
	if err != nil {
		return nil, err
	}
	client, err := launched.Client()
	if err != nil {
		launched.Close()
		return nil, err
	}
	return &game{ctx: b.ctx, client: client, pid: launched.Record().PID, close: launched.Close}, nil
}

func (g *game) screenshot() error {
	_, err := rpc.Call(g.ctx, g.client, rpc.Screenshot{Base64: true})
	return err
}

// play taps some keys in turn, and ends with a screenshot, so that the rendering that was put off is paid for.
func (g *game) play(ticks int, keys []string) error {
	timeline := rpc.Timeline{Ticks: int64(ticks)}
	for at := 0; at < ticks; at += tapEvery {
		tap := rpc.Input{Key: keys[at/tapEvery%len(keys)], DurationTicks: 1}
		timeline.Events = append(timeline.Events, rpc.Scheduled{At: int64(at), Input: tap})
	}
	if _, err := rpc.Call(g.ctx, g.client, timeline); err != nil {
		return err
	}
	return g.screenshot()
}
