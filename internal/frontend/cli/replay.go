package cli

import (
	"fmt"
	"math"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/host/recording"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

func (a *app) replayCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "replay", Group: catalog.GroupHistory, Summary: "Play the recorded input again, or save it as a script",
		Help: "Every launched game records its input, from the window and from commands. With --dump this writes a\n" +
			"script that launches the game and plays the same run; that also works once the game has crashed.\n" +
			"Without it, the input is played to the game as it is now, and is not recorded again.",
		Example: "ebipilot replay --dump level1.pilot.json\nebipilot replay --speed 2",
	}, "")
	speed := cmd.Flags().Float64P("speed", "s", 1, "divide the waits between inputs by this")
	dump := cmd.Flags().StringP("dump", "d", "", "the script to write, in place of playing it")
	a.noRecordFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if !(*speed > 0) || math.IsInf(*speed, 0) {
			return usage(cmd, "--speed must be a positive number, not %v", *speed)
		}
		if cmd.Flags().Changed("dump") && *dump == "" {
			return usage(cmd, "--dump needs the file to write")
		}
		game, err := locate.Find(a.selector)
		if err != nil {
			return err
		}
		var client *rpc.Client
		if game.End == nil || *dump == "" {
			if client, err = game.Connect(a.deadline); err != nil {
				return err
			}
			defer func() { _ = client.Close() }()
		}
		r, err := recording.Of(cmd.Context(), game.Record, client)
		switch {
		case err != nil:
			return err
		case *dump != "":
			return a.dump(r, *dump, *speed)
		case r.Empty():
			return rpc.Errorf(rpc.KindRefused, "there is nothing to replay: no input has been recorded")
		}
		text, err := r.Script(r.Options.Dir, *speed)
		if err != nil {
			return rpc.AsError(err, rpc.KindIO)
		}
		s, err := script.Parse("recording", text)
		if err != nil {
			return err
		}
		s.Dir, client.NoRecord = r.Options.Dir, true
		return a.play(cmd.Context(), s, client)
	}
	return cmd
}

func (a *app) dump(r *recording.Recording, path string, speed float64) error {
	text, err := r.Save(path, speed)
	if err != nil {
		return err
	}
	if _, err := script.Parse(path, text); err != nil {
		a.say("the script is saved, but must be mended before it can be run: " + err.Error())
	}
	if r.Cleared() > 0 {
		a.say(fmt.Sprintf("the recording was cleared at tick %d, and the script has only what came after", r.Cleared()))
	}
	if !r.Repeats() {
		a.say("the game's randomness or its clock was not under control, so the script may give another run")
	}
	absolute, _ := filepath.Abs(path) // Save has done the same.
	return a.print(struct {
		rpc.Reply
		Path string `json:"path"`
	}{rpc.Reply{Tick: r.Tick()}, absolute}, "OK: script dumped to "+path)
}
