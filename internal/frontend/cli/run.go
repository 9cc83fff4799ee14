package cli

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

func (a *app) runCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "run", Group: groupScripts, Summary: "Play a JSON script",
		Help: "The whole script is checked before any step runs. It plays the game in its launch block or in\n" +
			"--launch, which is started headless and paused and is ended afterwards. With neither, or with\n" +
			"--pid, --game or --socket, it plays a game that is running.",
		Example: "ebipilot run --script menu.pilot.json\n" +
			`ebipilot run --launch . --inline '{"commands": [{"input": {"key": "Space"}}]}'`,
	}, "[SCRIPT] [-- ARGS...]")
	flags := cmd.Flags()
	given := a.scriptFlags(cmd)
	check := flags.Bool("check", false, "only check the script")
	headed := flags.Bool("headed", false, "give the started game a window")
	realtime := flags.Bool("realtime", false, "let the started game run in real time")
	update := flags.Bool("update", false, updateHelp)
	a.noRecordFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		files, gameArgs := splitArgs(cmd, args)
		s, err := given.read(cmd, files)
		if err != nil {
			return err
		}
		if s.Update = *update; *check {
			return a.print(rpc.Ack{Success: true}, "OK: the script is valid")
		}
		if picked := a.selector != (locate.Selector{}); picked || s.Launch == nil && given.target == "" {
			if err := refuseStartFlags(cmd, gameArgs); err != nil {
				return err
			}
			client, err := a.connect(a.deadline)
			if err != nil {
				return err
			}
			defer func() { _ = client.Close() }()
			return a.play(cmd.Context(), s, client)
		}
		if err := checkStartFlags(cmd, given.start); err != nil {
			return err
		}
		o, err := given.options(cmd.Context(), s, gameArgs)
		if err != nil {
			return err
		}
		o.Headless, o.Paused = !*headed, !*realtime
		return a.withGame(cmd.Context(), o, func(game *launch.Game, client *rpc.Client) error {
			if seed := game.Seed(); *realtime && o.Seed == nil && seed != nil {
				a.say(fmt.Sprint("the seed is ", *seed))
			}
			client.NoRecord = a.noRecord
			return a.play(cmd.Context(), s, client)
		})
	}
	return cmd
}

// startingFlags are those that say how to start a script's game.
var startingFlags = []string{
	"launch", "headed", "realtime", "dir", "env", "size", "gpu", "timeout", "tags", "race",
	"render", "skip_draw", "seed", "no-seed", "seed_crypto", "real_clock",
}

// refuseStartFlags fails if the user said how to start a game that is running.
func refuseStartFlags(cmd *cobra.Command, gameArgs []string) error {
	for _, name := range startingFlags {
		if cmd.Flags().Changed(name) {
			return usage(cmd, "--%s is for a game that run starts, but this script would play one that is running", name)
		}
	}
	return noArguments(cmd, gameArgs)
}

func (a *app) play(ctx context.Context, s *script.Script, client *rpc.Client) error {
	steps := []script.Step{}
	outcome, err := s.Run(ctx, client, func(step script.Step) {
		if a.json {
			steps = append(steps, step)
		} else {
			_ = a.printText(step.Text) // If stdout is broken, the last line will say so.
		}
	})
	if err != nil {
		return err
	}
	if outcome.Caveat != "" {
		a.say(outcome.Caveat)
	}
	return a.print(struct {
		script.Outcome
		Steps []script.Step `json:"steps"`
	}{outcome, steps}, fmt.Sprintf("OK: executed %d commands", outcome.Executed))
}

func (a *app) schemaCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "schema", Group: groupScripts, Summary: "Print the JSON Schema of scripts",
		Help:    `Name the saved file in a script's "$schema" and an editor completes and checks it.`,
		Example: "ebipilot schema > ebipilot.schema.json",
	}, "")
	cmd.RunE = func(*cobra.Command, []string) error {
		schema, err := script.Schema()
		if err != nil {
			return rpc.AsError(err, rpc.KindIO)
		}
		return a.print(json.RawMessage(schema), string(schema))
	}
	return cmd
}
