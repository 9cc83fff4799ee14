package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/rpc"
)

// verifyTimeLimit is how long one game's verify may take.
const verifyTimeLimit = 2 * time.Minute

// verifyTimes compares verify with playing the same script. Both times include starting and ending the game.
func (b *bench) verifyTimes() error {
	verifyColumn := fmt.Sprintf("`verify` of %d runs", session.DefaultVerifyRuns)
	printColumns("Seconds", "Ticks", "Playing", verifyColumn, "Each run's time over playing")
	return b.eachSubject(b.printVerify)
}

func (b *bench) printVerify(s subject) error {
	built, err := b.buildSubject(s)
	if err != nil {
		return err
	}
	built, err = drawEveryTick.applyTo(built)
	if err != nil {
		return err
	}
	start := time.Now()
	ticks, err := b.playOnce(built, s)
	if err != nil {
		return err
	}
	playing := time.Since(start).Seconds()
	row := func(verify, ratio string) {
		printCells(s.name, fmt.Sprint(ticks), fmt.Sprintf("%.2f", playing), verify, ratio)
	}

	ctx, cancel := context.WithTimeout(b.ctx, verifyTimeLimit)
	defer cancel()
	start = time.Now()
	_, err = built.Verify(ctx, s.verified, session.Verification{Runs: session.DefaultVerifyRuns})
	verifying := time.Since(start).Seconds()
	switch {
	case err == nil:
		row(fmt.Sprintf("%.2f", verifying), fmt.Sprintf("%.2f×", verifying/session.DefaultVerifyRuns/playing))
	case b.ctx.Err() != nil:
		return err
	case ctx.Err() != nil:
		row(fmt.Sprintf("unfinished at %.0f", verifying), "")
	case rpc.AsError(err, rpc.KindIO).Kind == rpc.KindExpectation:
		// An outside game need not repeat. Its verify then stops early, so the time says nothing.
		firstLine, _, _ := strings.Cut(err.Error(), "\n")
		row("failed: "+firstLine, "")
	default:
		return err
	}
	return nil
}

// playOnce plays the script that is verified, and returns the tick at which it ends.
func (b *bench) playOnce(built session.Built, s subject) (int64, error) {
	game, err := built.Launch(b.ctx)
	if err != nil {
		return 0, err
	}
	defer game.Close()
	outcome, err := game.Play(b.ctx, s.verified, nil)
	return outcome.Tick, err
}
