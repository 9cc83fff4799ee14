package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/protocol/gamelog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// followInterval is how often a followed game is asked for more output.
const followInterval = 50 * time.Millisecond

func (a *app) logs(ctx context.Context, p rpc.Logs, follow bool) error {
	game, err := locate.Find(a.selector)
	if err != nil {
		return err
	}
	if game.End != nil && p.Since > 0 {
		a.say("the game has ended and its lines' ticks are not known, so --since does not apply")
	}
	var client *rpc.Client
	if game.End == nil {
		if client, err = game.Connect(a.deadline); err != nil {
			return err
		}
		defer func() { _ = client.Close() }()
	}
	if follow || client == nil {
		printer := logPrinter{app: a, ticks: true}
		if game.End != nil {
			printer.tick = game.End.Tick
		}
		return printer.follow(ctx, client, game.Log, p)
	}
	result, err := client.Do(ctx, p)
	if err != nil {
		return err
	}
	return a.show(p, result)
}

// logPrinter prints output as it comes.
type logPrinter struct {
	*app
	ticks bool  // Whether lines get their tick.
	tick  int64 // The game's, as last known.
	open  bool  // The last line printed has not ended.
}

// follow prints a game's output until it ends, and then the last of it from the
// log file, if it has one. client is nil for a game that has ended already.
func (a *logPrinter) follow(ctx context.Context, client *rpc.Client, logPath string, p rpc.Logs) error {
	// Held open, the file can be read after the game's owner has removed it.
	file, fileErr := gamelog.Open(logPath)
	if fileErr == nil {
		defer func() { _ = file.Close() }()
	}
	ticker := time.NewTicker(followInterval)
	defer ticker.Stop()
	for ; client != nil; <-ticker.C {
		batch, err := rpc.Call(ctx, client, p)
		if err != nil {
			if kind := rpc.AsError(err, rpc.KindIO).Kind; kind != rpc.KindExited && kind != rpc.KindCrashed {
				return err
			}
			break
		}
		if a.tick, p.Cursor = batch.Tick, batch.Cursor; len(batch.Lines) > 0 {
			if err := a.printBatch(batch); err != nil {
				return err
			}
		}
	}
	if fileErr != nil {
		return nil
	}
	lines, cursor, dropped, err := file.Read(a.tick, 0, p.Cursor)
	if err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	// The game took the ticks of these lines with it.
	a.ticks = false
	rest := rpc.LogsResult{Reply: rpc.Reply{Tick: a.tick}, Cursor: cursor, Dropped: dropped, Lines: []rpc.LogLine{}}
	for _, l := range lines {
		rest.Lines = append(rest.Lines, rpc.LogLine(l))
	}
	return a.printBatch(rest)
}

// printBatch leaves a partial line open for the next batch to finish.
func (a *logPrinter) printBatch(batch rpc.LogsResult) error {
	if a.json {
		return a.printJSON(batch)
	}
	var b strings.Builder
	if batch.Dropped {
		b.WriteString("(some output is no longer kept)\n")
	}
	for _, l := range batch.Lines {
		if a.ticks && !a.open {
			l.Text = l.String()
		}
		a.open = l.Partial
		if b.WriteString(l.Text); !l.Partial {
			b.WriteByte('\n')
		}
	}
	if _, err := fmt.Fprint(a.stdout, words.Printable(b.String())); err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	return nil
}
