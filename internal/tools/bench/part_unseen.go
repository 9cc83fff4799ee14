package main

import (
	"fmt"
	"slices"
	"time"
)

// A long run has unseenTicks, unless it first reaches one of the limits, which protect the machine.
const (
	unseenTicks     = 100_000
	unseenTimeLimit = 3 * time.Minute
	unseenMiBLimit  = 2048
)

// unseenMemory shows the peak memory of the heavy games, after a long run that nobody looks at.
func (b *bench) unseenMemory() error {
	printColumns("A long run, unseen", "Ticks", "Ticks a second", "Peak resident MiB")
	return b.eachSubject(b.printUnseen)
}

func (b *bench) printUnseen(s subject) error {
	// A game that has been chosen by name is measured whatever it is.
	if !slices.Contains(heavyShapes, s.name) && len(b.subjects) > 1 {
		return nil
	}
	game, err := b.getIntoPlay(s, drawEveryTick)
	if err != nil {
		return err
	}
	defer game.Close()

	const betweenChecks = 200 * time.Millisecond
	p := &player{bench: b, game: game, way: drawEveryTick}
	peak := 0.0
	for p.ticks < unseenTicks && p.spent < unseenTimeLimit && peak < unseenMiBLimit {
		if err := p.run(min(p.ticksIn(betweenChecks), unseenTicks-p.ticks)); err != nil {
			return err
		}
		peak, err = statusMiB(game.Record().PID, peakResident)
		if err != nil {
			return err
		}
	}
	ticks := fmt.Sprint(p.ticks)
	if p.ticks < unseenTicks {
		ticks += ", stopped early"
	}
	printCells(s.name, ticks, fmt.Sprintf("%.0f", float64(p.ticks)/p.spent.Seconds()), fmt.Sprintf("%.0f", peak))
	return nil
}
