package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/build"
	"github.com/ebipilot/ebipilot/internal/ingame/catalog"
	"github.com/ebipilot/ebipilot/internal/ingame/rundir"
	"github.com/ebipilot/ebipilot/internal/launch"
	"github.com/ebipilot/ebipilot/internal/locate"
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
	path := flags.StringP("script", "s", "", `the script's file, or "-" for standard input`)
	inline := flags.String("inline", "", "the script itself")
	check := flags.Bool("check", false, "only check the script")
	target := flags.String("launch", "", "the game to start, in place of the launch block's target")
	headed := flags.Bool("headed", false, "give the started game a window")
	realtime := flags.Bool("realtime", false, "let the started game run in real time")
	start, building := startFlags(flags), a.buildFlags(flags)
	acceptNoRecord(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		files, gameArgs := splitArgs(cmd, args)
		s, err := readScript(cmd, append(slices.Clone(files), *path), *inline)
		if err != nil {
			return err
		}
		if *check {
			return a.print(rpc.Ack{Success: true}, "OK: the script is valid")
		}
		if picked := a.selector != (locate.Selector{}); picked || s.Launch == nil && *target == "" {
			if err := refuseStartFlags(cmd, gameArgs); err != nil {
				return err
			}
			client, err := a.connect(a.deadline)
			if err != nil {
				return err
			}
			return a.play(cmd.Context(), s, client)
		}
		if err := checkStartFlags(cmd, start); err != nil {
			return err
		}
		start.Args, start.Headless, start.Paused, start.Owner = gameArgs, !*headed, !*realtime, rundir.OwnerTest
		return a.launchAndPlay(cmd.Context(), s, *target, *start, *building)
	}
	return cmd
}

func readScript(cmd *cobra.Command, paths []string, inline string) (*script.Script, error) {
	paths = slices.DeleteFunc(paths, func(p string) bool { return p == "" })
	switch {
	case len(paths) == 0 && inline != "":
		return script.Parse("inline", []byte(inline))
	case len(paths) != 1 || inline != "":
		return nil, usage(cmd, "run takes one script: a file, --script or --inline")
	case paths[0] != "-":
		return script.Load(paths[0])
	}
	return script.Read("stdin", os.Stdin)
}

// refuseStartFlags fails if the user said how to start a game that is running.
func refuseStartFlags(cmd *cobra.Command, gameArgs []string) error {
	for _, name := range []string{"launch", "headed", "realtime", "dir", "env", "size", "gpu", "timeout", "tags", "race"} {
		if cmd.Flags().Changed(name) {
			return usage(cmd, "--%s is for a game that run starts, but this script would play one that is running", name)
		}
	}
	return noArguments(cmd, gameArgs)
}

// launchAndPlay starts the game that the flags and the launch block describe;
// where both speak, the flags win.
func (a *app) launchAndPlay(ctx context.Context, s *script.Script, target string, o launch.Options, building build.Options) (err error) {
	block := cmp.Or(s.Launch, &script.Launch{})
	if target == "" {
		target, building.Dir = block.Target, s.Dir
	}
	building.Tags = slices.Concat(block.Tags, building.Tags)
	if o.Program, err = build.Resolve(ctx, target, building); err != nil {
		return err
	}
	o.Size, o.GPU = cmp.Or(o.Size, block.Size), o.GPU || block.GPU
	if len(o.Args) == 0 {
		o.Args = block.Args
	}
	for _, key := range slices.Sorted(maps.Keys(block.Env)) {
		o.Env = slices.Insert(o.Env, 0, key+"="+block.Env[key])
	}
	switch {
	case o.Dir != "" || s.Launch == nil:
	case block.Dir == "":
		o.Dir = o.Program.Root
	case filepath.IsAbs(block.Dir):
		o.Dir = block.Dir
	default:
		o.Dir = filepath.Join(s.Dir, block.Dir)
	}

	game, err := launch.Start(ctx, o)
	if err != nil {
		return err
	}
	defer game.Close(a.deadline)
	client, err := game.Connect(a.deadline)
	if err != nil {
		return err
	}
	return a.play(ctx, s, client)
}

func (a *app) play(ctx context.Context, s *script.Script, client *rpc.Client) error {
	defer func() { _ = client.Close() }()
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
