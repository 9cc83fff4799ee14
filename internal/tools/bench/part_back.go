package main

import (
	"fmt"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/rpc"
)

// backAfterTicks is how long a game plays before it goes back.
const backAfterTicks = 3000

// backTimes times going back in a game that keeps snapshots, as one from launch does.
func (b *bench) backTimes() error {
	printColumns("Seconds", fmt.Sprintf("%d ticks", backAfterTicks), "Keeping snapshots",
		"Back 10", "10 more", "10 more again", "1,000 more")
	return b.eachSubject(b.printBack)
}

func (b *bench) printBack(s subject) error {
	play := rpc.Step{Ticks: backAfterTicks}
	plain, err := b.timeSteps(s, false, play)
	if err != nil {
		return err
	}
	back := rpc.Step{Back: 10}
	keeping, err := b.timeSteps(s, true, play, back, back, back, rpc.Step{Back: 1000})
	if err != nil {
		return err
	}
	printCells(append([]string{s.name, plain[0]}, keeping...)...)
	return nil
}

// timeSteps gets a game into play, and returns the seconds that each of some steps then takes.
func (b *bench) timeSteps(s subject, keepsSnapshots bool, steps ...rpc.Step) ([]string, error) {
	built, err := b.buildSubject(s)
	if err != nil {
		return nil, err
	}
	built.Interactive = keepsSnapshots
	game, err := b.launchIn(drawEveryTick, built)
	if err != nil {
		return nil, err
	}
	defer game.Close()
	if _, err := game.Play(b.ctx, s.intoPlay, nil); err != nil {
		return nil, err
	}
	var cells []string
	for _, step := range steps {
		start := time.Now()
		if _, err := session.Call(b.ctx, game, step); err != nil {
			return nil, err
		}
		cells = append(cells, fmt.Sprintf("%.2f", time.Since(start).Seconds()))
	}
	return cells, nil
}
