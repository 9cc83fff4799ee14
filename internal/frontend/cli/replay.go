package cli

import (
	"context"
	"math"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/gotest"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

func (a *app) replayCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "replay",
		Group:   catalog.GroupHistory,
		Summary: "Play the recorded input again, or save it as a script or a Go test",
		Help: "Every launched game records its input, from the window and from commands. With --dump this writes a\n" +
			"script that launches the game and plays the same run; that also works once the game has crashed.\n" +
			"A file whose name ends in _test.go gets a Go test on the testkit instead.\n" +
			"Without --dump, the input is played to the game as it is now, and is not recorded again.",
		Example: "ebipilot replay --dump level1.pilot.json --checks\n" +
			"ebipilot replay --dump playtests/walk_test.go --checks\nebipilot replay --speed 2",
	}, "")
	speed := cmd.Flags().Float64P("speed", "s", 1, "divide the waits between inputs by this")
	dump := cmd.Flags().StringP("dump", "d", "", "the script or the _test.go file to write, in place of playing it")
	checks := cmd.Flags().Bool("checks", false, "with --dump, keep each expect, wait and golden that passed")
	a.noRecordFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case *speed <= 0 || math.IsNaN(*speed) || math.IsInf(*speed, 0):
			return usage(cmd, "--speed must be a positive number, not %v", *speed)
		case *checks && (*dump == "" || *speed != 1):
			return usage(cmd, "--checks needs --dump, and holds only at --speed 1")
		case *dump != "":
			return a.dump(cmd.Context(), *dump, *speed, *checks)
		case cmd.Flags().Changed("dump"):
			return usage(cmd, "--dump needs the file to write")
		default:
			return a.replay(cmd.Context(), *speed)
		}
	}
	return cmd
}

func (a *app) replay(ctx context.Context, speed float64) error {
	calls := a.calls
	calls.NoRecord = true
	game, err := a.attachToRunning(calls)
	if err != nil {
		return err
	}
	defer game.Close()
	recorded, err := game.RecordedScript(ctx, speed)
	if err != nil {
		return err
	}
	return a.play(ctx, game, recorded)
}

// dumpResult is what --json prints for a recording that has been saved.
type dumpResult struct {
	rpc.Reply
	Path string `json:"path"`
}

func (a *app) dump(ctx context.Context, path string, speed float64, withChecks bool) error {
	game, err := a.attach(a.calls)
	if err != nil {
		return err
	}
	defer game.Close()
	recording, err := game.Recording(ctx)
	if err != nil {
		return err
	}
	if withChecks {
		recording = recording.WithChecks()
	}
	save := saveScript
	if filepath.Ext(path) == ".go" {
		save = saveGoTest
	}
	what, advice, err := save(ctx, recording, path, speed)
	if err != nil {
		return err
	}
	if withChecks {
		a.say(recording.DescribeChecks())
	}
	for _, note := range append(advice, recording.Caveats()...) {
		a.say(note)
	}
	absolute, _ := filepath.Abs(path) // Saving has done the same.
	result := dumpResult{Reply: rpc.Reply{Tick: recording.Tick()}, Path: absolute}
	return a.print(result, "OK: "+what+" dumped to "+path)
}

// saveScript returns what it has written, and what has to be done before that can be run.
func saveScript(_ context.Context, r *session.Recording, path string, speed float64) (string, []string, error) {
	text, err := r.Save(path, speed)
	if err != nil {
		return "", nil, err
	}
	if _, err := script.Parse(path, text); err != nil {
		return "script", []string{"the script is saved, but must be fixed before it can be run: " + err.Error()}, nil
	}
	return "script", nil, nil
}

// saveGoTest is saveScript for a Go test.
func saveGoTest(ctx context.Context, r *session.Recording, path string, speed float64) (string, []string, error) {
	saved, err := gotest.Save(ctx, r, path, speed, nil)
	return saved.Test, saved.Advice, err
}
