package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/gamelog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

func (a *app) logs(ctx context.Context, request rpc.Logs, follow bool) error {
	game, err := a.attach(a.calls)
	if err != nil {
		return err
	}
	defer game.Close()
	hasEnded := game.Record().End != nil
	if !follow && !hasEnded {
		return a.callAndShow(ctx, game, request)
	}
	if hasEnded && request.Since > 0 {
		a.say("the game has ended and its lines' ticks are not known, so --since does not apply")
	}
	if a.json {
		return game.FollowLogs(ctx, request, func(batch session.LogBatch) error { return a.printJSON(batch.LogsResult) })
	}
	printer := logPrinter{out: a.stdout, withTicks: true}
	return game.FollowLogs(ctx, request, printer.print)
}

// logPrinter prints a game's output as it comes.
type logPrinter struct {
	out io.Writer
	// withTicks starts each line with its tick, where that is known.
	withTicks bool
	// midLine is set if the last line printed has not ended, and is for the next batch to finish.
	midLine bool
	// warnedOfLoss is set once the notice of a full disk has been printed.
	warnedOfLoss bool
}

func (p *logPrinter) print(batch session.LogBatch) error {
	var text strings.Builder
	if batch.Dropped {
		text.WriteString("(some output is no longer kept)\n")
	}
	for _, line := range batch.Lines {
		if p.withTicks && batch.TicksKnown && !p.midLine {
			text.WriteString(line.String())
		} else {
			text.WriteString(line.Text)
		}
		p.midLine = line.Partial
		if !line.Partial {
			text.WriteByte('\n')
		}
	}
	if batch.DiskFull && !p.warnedOfLoss {
		if p.midLine {
			text.WriteByte('\n')
		}
		text.WriteString(gamelog.LossNotice + "\n")
		p.midLine = false
		p.warnedOfLoss = true
	}
	if _, err := fmt.Fprint(p.out, words.Printable(text.String())); err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	return nil
}
