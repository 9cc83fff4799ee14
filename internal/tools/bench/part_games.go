package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/rpc"
)

// turns is how many parts the time for a way is split into. Ways that are compared take turns, so that a slow spell
// of the machine falls on both.
const turns = 4

// gameRates compares each game's ticks a second in every way of drawing. Nobody looks at these ticks.
func (b *bench) gameRates() error {
	printColumns("Ticks a second", drawEveryTick.name, floor.name, "Time over the floor's",
		neverSeen.name, ownCost.name, "Time over own cost",
		renderAll.name, "Default's speed over that", skipDraw.name)
	return b.eachSubject(b.printRates)
}

// eachSubject calls a function for each game, and names the game in its error. One game's failure does not keep
// the others from being measured.
func (b *bench) eachSubject(each func(subject) error) error {
	var failures []error
	for _, s := range b.subjects {
		err := each(s)
		if b.ctx.Err() != nil {
			return b.ctx.Err()
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", s.name, err))
		}
	}
	return errors.Join(failures...)
}

// printRates prints a game's row, even if some of its ways fail.
func (b *bench) printRates(s subject) error {
	if _, err := b.buildSubject(s); err != nil {
		return err
	}
	rates := wayRates{}
	var failures []error
	for _, compared := range [][]way{{drawEveryTick, floor}, {neverSeen, ownCost}, {renderAll}, {skipDraw}} {
		failures = append(failures, b.measureRates(s, compared, rates))
	}
	printCells(s.name, rates.cell(drawEveryTick), rates.cell(floor), rates.ratio(floor, drawEveryTick),
		rates.cell(neverSeen), rates.cell(ownCost), rates.ratio(ownCost, neverSeen),
		rates.cell(renderAll), rates.ratio(drawEveryTick, renderAll), rates.cell(skipDraw))
	return errors.Join(failures...)
}

// wayRates has the ticks a second of each way that was measured.
type wayRates map[way]float64

// notMeasured is the cell of a figure that a failure has left out.
const notMeasured = "failed"

func (r wayRates) cell(w way) string {
	if r[w] == 0 {
		return notMeasured
	}
	return fmt.Sprintf("%.0f", r[w])
}

func (r wayRates) ratio(faster, slower way) string {
	if r[faster] == 0 || r[slower] == 0 {
		return notMeasured
	}
	return fmt.Sprintf("%.2f×", r[faster]/r[slower])
}

// measureRates adds the ticks a second of some ways to rates. The first way runs for the benchmark's time. The
// others run the same ticks, because a game's cost changes as it goes on.
func (b *bench) measureRates(s subject, ways []way, rates wayRates) error {
	var players []*player
	for _, w := range ways {
		game, err := b.getIntoPlay(s, w)
		if err != nil {
			return err
		}
		defer game.Close()
		players = append(players, &player{bench: b, game: game, way: w})
	}
	// The first turn fills caches and compiles shaders, so it does not count.
	if err := takeTurn(players, b.timePerWay/turns); err != nil {
		return err
	}
	for _, p := range players {
		p.ticks = 0
		p.spent = 0
	}
	for range turns {
		if err := takeTurn(players, b.timePerWay/turns); err != nil {
			return err
		}
	}
	for _, p := range players {
		rates[p.way] = float64(p.ticks) / p.spent.Seconds()
	}
	return nil
}

// takeTurn runs the first player for some time, and then the others up to the same tick.
func takeTurn(players []*player, length time.Duration) error {
	leader := players[0]
	if err := leader.runFor(length); err != nil {
		return err
	}
	for _, p := range players[1:] {
		if err := p.run(leader.ticks - p.ticks); err != nil {
			return err
		}
	}
	return nil
}

// player runs a game's ticks, and adds up how many and how long.
type player struct {
	bench *bench
	game  *session.Session
	way   way
	ticks int64
	spent time.Duration
}

func (p *player) run(ticks int64) error {
	start := time.Now()
	if _, err := session.Call(p.bench.ctx, p.game, rpc.Step{Ticks: ticks}); err != nil {
		return p.way.blame(err)
	}
	p.spent += time.Since(start)
	p.ticks += ticks
	return nil
}

// runFor runs at least one tick, and goes on until some time has passed.
func (p *player) runFor(length time.Duration) error {
	end := p.spent + length
	for {
		if err := p.run(p.ticksIn(end - p.spent)); err != nil {
			return err
		}
		if p.spent >= end {
			return nil
		}
	}
}

// ticksIn guesses how many ticks fit in some time. It gives no more than have run so far, as few ticks make a
// poor guess.
func (p *player) ticksIn(length time.Duration) int64 {
	if length >= p.spent {
		return p.ticks + 1
	}
	return int64(float64(p.ticks)*length.Seconds()/p.spent.Seconds()) + 1
}
