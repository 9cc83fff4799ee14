package cli

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

func (a *app) runCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "run",
		Group:   groupScripts,
		Summary: "Play a JSON script",
		Help: "The whole script is checked before any step runs. It plays the game in its launch block or in\n" +
			"--launch, which is started headless and paused and is ended afterwards. With neither, or with\n" +
			"--pid, --game or --socket, it plays a game that is running.",
		Example: "ebipilot run --script menu.pilot.json\n" +
			`ebipilot run --launch . --inline '{"commands": [{"input": {"key": "Space"}}]}'`,
	}, "[SCRIPT] [-- ARGS...]")
	flags := a.newScriptFlags(cmd)
	flags.game.addWatching("the started game")
	checkOnly := cmd.Flags().Bool("check", false, "only check the script")
	update := cmd.Flags().Bool("update", false, updateHelp)
	a.noRecordFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		files, gameArgs := splitArgs(cmd, args)
		s, err := flags.load(cmd, files)
		if err != nil {
			return err
		}
		if *checkOnly {
			return a.print(rpc.Ack{Success: true}, "OK: the script is valid")
		}
		s.Update = *update
		var game *session.Session
		if a.selector == (session.Selector{}) && flags.namesGame(s) {
			game, err = a.launchFor(cmd.Context(), s, flags, gameArgs)
		} else {
			game, err = a.attachFor(cmd, flags, gameArgs)
		}
		if err != nil {
			return err
		}
		defer game.Close()
		return a.play(cmd.Context(), game, s)
	}
	return cmd
}

// launchFor starts a game for a script.
func (a *app) launchFor(
	ctx context.Context, s *script.Script, flags *scriptFlags, gameArgs []string,
) (*session.Session, error) {
	built, err := flags.build(ctx, s, gameArgs)
	if err != nil {
		return nil, err
	}
	game, err := built.LaunchToPlay(ctx)
	if err != nil {
		return nil, err
	}
	seed := game.Seed()
	if built.Realtime && built.Seed == nil && seed != nil {
		a.say(fmt.Sprint("the seed is ", *seed))
	}
	return game, nil
}

// attachFor finds the running game for a script, and fails if the user has said how to start one.
func (a *app) attachFor(cmd *cobra.Command, flags *scriptFlags, gameArgs []string) (*session.Session, error) {
	if name := flags.game.firstGiven(); name != "" {
		return nil, usage(cmd, "--%s is for a game that run starts, but this script would play one that is running", name)
	}
	if err := noArguments(cmd, gameArgs); err != nil {
		return nil, err
	}
	return a.attachToRunning(a.calls)
}

// playResult is what --json prints for a script.
type playResult struct {
	script.Outcome
	Steps []script.Step `json:"steps"`
}

func (a *app) play(ctx context.Context, game *session.Session, s *script.Script) error {
	result := playResult{Steps: []script.Step{}}
	var err error
	result.Outcome, err = game.Play(ctx, s, func(step script.Step) {
		if a.json {
			result.Steps = append(result.Steps, step)
		} else {
			_ = a.printText(step.Text) // If standard output is broken, printing the last line will say so.
		}
	})
	defer a.adviseOn(ctx, game)
	if err != nil {
		return err
	}
	if result.Caveat != "" {
		a.say(result.Caveat)
	}
	return a.print(result, fmt.Sprintf("OK: executed %d commands", result.Executed))
}

func (a *app) schemaCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "schema",
		Group:   groupScripts,
		Summary: "Print the JSON Schema of scripts",
		Help:    `Name the saved file in a script's "$schema" and an editor completes and checks it.`,
		Example: "ebipilot schema > ebipilot.schema.json",
	}, "")
	ofConfig := cmd.Flags().Bool("config", false, "print that of "+script.ConfigFile+" instead")
	cmd.RunE = func(*cobra.Command, []string) error {
		generate := script.Schema
		if *ofConfig {
			generate = script.ConfigSchema
		}
		schema, err := generate()
		if err != nil {
			return rpc.AsError(err, rpc.KindIO)
		}
		return a.print(json.RawMessage(schema), string(schema))
	}
	return cmd
}
