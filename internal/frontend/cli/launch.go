package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

func (a *app) launchCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "launch",
		Group:   catalog.GroupGames,
		Summary: "Build a game against the fork and start it",
		Help: "TARGET is a Go package (a folder, an import path, or import/path@version) or an executable built\n" +
			"against the fork. Your module is not changed. The command returns once the first frame is drawn,\n" +
			"and the game runs until \"ebipilot exit\". With no display it is headless by itself.\n" +
			"Without TARGET, the game is the one in ebipilot.config.json.",
		Example: "ebipilot launch --headless --paused ./cmd/mygame\nebipilot launch --name level3 . -- -level 3\n" +
			"ebipilot launch --watch .",
	}, "[TARGET] [-- ARGS...]")
	flags := cmd.Flags()
	headless := flags.Bool("headless", false, "open no window")
	paused := flags.Bool("paused", false, "stop after the first tick")
	name := flags.String("name", "", "a name for --game to pick it by")
	foreground := flags.Bool("foreground", false, "stay, and print the game's output, until it ends")
	watches := flags.Bool("watch", false, "stay, and reload the game to the same tick whenever its files are saved")
	game := a.newGameFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		targets, gameArgs := splitTarget(cmd, args)
		if len(targets) > 1 {
			return usage(cmd, `launch takes one target; the game's arguments, such as %q, go after "--"`, targets[1])
		}
		options, err := game.read(gameArgs)
		if err != nil {
			return err
		}
		if len(targets) == 1 {
			options.Target = targets[0]
		}
		if len(targets) == 0 && !options.NamesGame() {
			return usage(cmd, `launch needs a target, such as "." or ./cmd/mygame`)
		}
		options.Headed = !*headless && os.Getenv(handoff.EnvHeadless) != "1"
		options.Realtime = !*paused
		options.Shared = true
		options.Interactive = true
		options.Name = *name
		options.Socket = cmp.Or(a.selector.Socket, rundir.SocketFromEnv())
		if *watches {
			return a.launchAndWatch(cmd.Context(), options)
		}
		built, err := session.Build(cmd.Context(), options)
		if err != nil {
			return err
		}
		if *foreground {
			return a.runInForeground(cmd.Context(), built)
		}
		launched, err := built.LaunchDetached(cmd.Context())
		if err != nil {
			return err
		}
		return a.announce(built, launched)
	}
	return cmd
}

func (a *app) announce(built session.Built, launched session.Launched) error {
	display := "in a window"
	if launched.Headless {
		display = "headless"
	}
	pace := "running"
	if launched.Paused {
		pace = "paused at tick 1"
	}
	text := fmt.Sprintf("OK: launched %s (pid %d), %s, %s", built.Target, launched.PID, display, pace)
	hasDefaultSeed := built.Seed == nil && launched.Paused
	if launched.Seed != nil && !hasDefaultSeed {
		text += fmt.Sprint(", seed ", *launched.Seed)
	}
	return a.print(launched, text)
}

func (a *app) runInForeground(ctx context.Context, built session.Built) error {
	game, err := built.Launch(ctx)
	if err != nil {
		return err
	}
	defer game.Close()
	if err := a.announce(built, game.Launched()); err != nil {
		return err
	}
	printer := logPrinter{out: a.stdout}
	if a.json {
		// Standard output has had its one object.
		printer.out = a.stderr
	}
	if err := game.FollowToEnd(ctx, printer.print); err != nil {
		return err
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if ended, asked := game.Ended(); ended.Kind == rpc.KindCrashed && !asked {
		// The output has just been printed.
		ended.Output = ""
		return ended
	}
	return nil
}

func (a *app) superviseCommand() *cobra.Command {
	return &cobra.Command{
		Use:    session.SupervisorCommand,
		Hidden: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return session.Supervise(cmd.Context(), os.Stdin, os.Stdout)
		},
	}
}

func (a *app) listCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "list",
		Group:   catalog.GroupGames,
		Summary: "List your running games",
		Help:    "Games that tests and scripts own are listed too, but only --pid picks one of those.",
		Example: "ebipilot list",
	}, "")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		listing, err := session.List(cmd.Context())
		if err != nil {
			return err
		}
		return a.print(listing, listing.String())
	}
	return cmd
}
