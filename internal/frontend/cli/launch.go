package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

func (a *app) launchCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "launch", Group: catalog.GroupGames, Summary: "Build a game against the fork and start it",
		Help: "TARGET is a Go package (a folder, an import path, or import/path@version) or an executable built\n" +
			"against the fork. Your module is not changed. The command returns once the first frame is drawn,\n" +
			"and the game runs until \"ebipilot exit\". With no display it is headless by itself.",
		Example: "ebipilot launch --headless --paused ./cmd/mygame\nebipilot launch --name level3 . -- -level 3",
	}, "TARGET [-- ARGS...]")
	flags := cmd.Flags()
	headless := flags.Bool("headless", false, "open no window")
	paused := flags.Bool("paused", false, "stop after the first tick")
	name := flags.String("name", "", "a name for --game to pick it by")
	foreground := flags.Bool("foreground", false, "stay, and print the game's output, until it ends")
	start, building := startFlags(flags), a.buildFlags(flags)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		own, rest := splitArgs(cmd, args)
		if len(own) == 0 && len(rest) > 0 {
			own, rest = rest[:1], rest[1:]
		}
		if len(own) == 0 {
			return usage(cmd, `launch needs a target, such as "." or ./cmd/mygame`)
		} else if len(own) > 1 {
			return usage(cmd, `launch takes one target; the game's arguments, such as %q, go after "--"`, own[1])
		}
		if err := checkStartFlags(cmd, start); err != nil {
			return err
		}
		o := *start
		o.Args, o.Name, o.Headless, o.Paused, o.Owner = rest, *name, *headless, *paused, rundir.OwnerLaunch
		o.Socket = cmp.Or(a.selector.Socket, rundir.SocketFromEnv())
		if o.Program, err = build.Resolve(cmd.Context(), own[0], *building); err != nil {
			return err
		}
		if *foreground {
			return a.runInForeground(cmd.Context(), o)
		}
		launched, err := launch.StartSupervised(cmd.Context(), o)
		if err != nil {
			return err
		}
		return a.announce(o, launched)
	}
	return cmd
}

func (a *app) announce(o launch.Options, l launch.Launched) error {
	display, pace := "in a window", "running"
	if l.Headless {
		display = "headless"
	}
	if l.Paused {
		pace = "paused at tick 1"
	}
	if a.checkSeeded(o, l.Seed); l.Seed != nil && (o.Seed != nil || !o.Paused) {
		pace += fmt.Sprint(", seed ", *l.Seed)
	}
	return a.print(l, fmt.Sprintf("OK: launched %s (pid %d), %s, %s", o.Program.Target, l.PID, display, pace))
}

func (a *app) runInForeground(ctx context.Context, o launch.Options) error {
	game, err := launch.Start(ctx, o)
	if err != nil {
		return err
	}
	defer game.Close(a.deadline)
	if err := a.announce(o, game.Launched()); err != nil {
		return err
	}
	for replaced := true; replaced; {
		record := game.Record()
		if err := a.echo(ctx, record); err != nil {
			return err
		}
		replaced = game.Replaced(ctx, record.PID)
	}
	if ended, asked := game.Ended(); ctx.Err() == nil && ended.Kind == rpc.KindCrashed && !asked {
		ended.Output = "" // It has just been printed.
		return ended
	}
	return ctx.Err()
}

// echo prints the output of one process of a game, until it ends.
func (a *app) echo(ctx context.Context, game rundir.Record) error {
	// With --json, stdout has had its one object.
	printer := logPrinter{app: &app{stdout: a.stdout}}
	if a.json {
		printer.stdout = a.stderr
	}
	client, err := rpc.Dial(game.Socket)
	if err == nil {
		defer func() { _ = client.Close() }()
		client.Deadline = a.deadline
	}
	return printer.follow(ctx, client, game.Log, rpc.Logs{})
}

func (a *app) superviseCommand() *cobra.Command {
	return &cobra.Command{
		Use:    launch.SupervisorCommand,
		Hidden: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return launch.Supervise(cmd.Context(), os.Stdin, os.Stdout)
		},
	}
}
