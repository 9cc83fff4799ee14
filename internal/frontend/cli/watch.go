package cli

import (
	"context"
	"fmt"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/watch"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// watchPrinter prints what becomes of a game under "launch --watch".
type watchPrinter struct {
	app  *app
	logs logPrinter
	// hasGame is set once the game has started.
	hasGame bool
}

// crashResult is what --json prints for a crash between two saves.
type crashResult struct {
	Crashed *rpc.Error `json:"crashed"`
}

func (a *app) launchAndWatch(ctx context.Context, options session.Options) error {
	printer := &watchPrinter{app: a, logs: logPrinter{out: a.stdout}}
	if a.json {
		printer.logs.out = a.stderr
	}
	return watch.Launch(ctx, options, printer)
}

func (p *watchPrinter) Launched(built session.Built, launched session.Launched) error {
	p.hasGame = true
	if err := p.app.announce(built, launched); err != nil {
		return err
	}
	p.app.sayWaiting("each save reloads the game")
	return nil
}

func (p *watchPrinter) Output(batch session.LogBatch) error { return p.logs.print(batch) }

func (p *watchPrinter) Saved(result watch.SaveResult) error {
	if p.app.json {
		return p.app.printJSON(result)
	}
	p.endLine()
	if err := p.app.printChanged(result.Files); err != nil {
		return err
	}
	switch {
	case result.Error == nil:
		return p.app.printText(result.String())
	case p.hasGame && result.Error.Kind == rpc.KindBuild:
		p.app.printError(result.Error)
		p.app.sayWaiting("the game is left as it was")
	default:
		p.app.printError(result.Error)
		p.app.sayWaiting("the next save tries again")
	}
	return nil
}

func (p *watchPrinter) Crashed(failure *rpc.Error) error {
	if p.app.json {
		return p.app.printJSON(crashResult{Crashed: failure})
	}
	p.endLine()
	p.app.printError(failure)
	p.app.sayWaiting("the next save brings the game back to this tick")
	return nil
}

// endLine ends a line of the game's that has no end yet.
func (p *watchPrinter) endLine() {
	if p.logs.midLine {
		_, _ = fmt.Fprintln(p.logs.out)
		p.logs.midLine = false
	}
}

// printChanged starts the account of a save.
func (a *app) printChanged(files []string) error {
	if len(files) == 0 {
		return nil
	}
	return a.printText("\nchanged: " + words.PrintableLine(words.JoinNames(files)))
}

// sayWaiting tells a person that the command goes on, and how to end it.
func (a *app) sayWaiting(text string) {
	if !a.json {
		a.say(text + "; Ctrl-C stops watching")
	}
}
