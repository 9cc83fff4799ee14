package main

import (
	"fmt"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/rpc"
)

// whyTicks are the lengths of the runs that why is asked about.
var whyTicks = []int64{600, 4000, 40_000}

// whyTimes times why in pong, about a value that last changed some ticks ago, and about a pixel of the paddle.
func (b *bench) whyTimes() error {
	pong, err := only(b.subjects, "pong")
	if err != nil {
		return err
	}
	built, err := b.buildSubject(pong[0])
	if err != nil {
		return err
	}
	if built, err = drawEveryTick.applyTo(built); err != nil {
		return err
	}
	built.Interactive = true
	game, err := built.Launch(b.ctx)
	if err != nil {
		return err
	}
	defer game.Close()

	printColumns("Seconds, at tick", "`why ball.dx`", "`why --pixel`")
	reached := int64(1)
	for _, tick := range whyTicks {
		if _, err := session.Call(b.ctx, game, rpc.Step{Ticks: tick - reached}); err != nil {
			return err
		}
		reached = tick
		cells := []string{fmt.Sprint(tick)}
		for _, question := range []rpc.Why{{Path: "ball.dx"}, {Pixel: &rpc.Point{X: 5, Y: 5}}} {
			start := time.Now()
			if _, err := session.Call(b.ctx, game, question); err != nil {
				return err
			}
			cells = append(cells, fmt.Sprintf("%.2f", time.Since(start).Seconds()))
		}
		printCells(cells...)
	}
	return nil
}
