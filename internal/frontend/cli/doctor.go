package cli

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/session/selftest"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/doctor"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

func (a *app) doctorCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "doctor",
		Group:   groupProject,
		Summary: "Check this project and machine, and say how to fix what is missing",
		Help: "It lists the games in the module, the engine's version and whether it is patched. It exits 1 if\n" +
			"anything is missing.\n\n" +
			"--self-test also builds a small game and plays it, with the module's engine or, outside a game's\n" +
			"module, with the newest that is tested. It stops at the first step that fails.",
		Example: "ebipilot doctor\nebipilot doctor --self-test",
	}, "")
	given := session.Options{Say: a.say}
	declareEngine(cmd, &given)
	selfTest := cmd.Flags().Bool("self_test", false, "also build and play a small game, to check everything end to end")
	cmd.Flags().BoolVar(&given.Browser, "browser", false, "fail if there is no browser")
	cmd.Flags().BoolVar(&given.Headed, "headed", false, "give the self-test's game a window")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if given.Headed && !*selfTest {
			return usage(cmd, "--headed goes with --self-test")
		}
		here, err := filepath.Abs(".")
		if err != nil {
			return rpc.AsError(err, rpc.KindIO)
		}
		given.Calls = a.calls
		options, err := given.WithConfig()
		if err != nil {
			return err
		}
		ctx, end := progress.Begin(cmd.Context(), progress.Text("checking the project and the machine"))
		defer end()
		report := doctor.Examine(ctx, doctor.Options{
			Dir:            here,
			Engine:         options.Engine,
			Browser:        options.Browser,
			GameIsOptional: *selfTest,
		})
		if *selfTest {
			addSelfTest(ctx, &report, here, options)
		}
		if ctx.Err() != nil {
			return rpc.Errorf(rpc.KindInterrupted, "interrupted while checking")
		}
		if err := a.print(report, report.String()); err != nil {
			return err
		}
		if !report.OK {
			return exitStatus(1)
		}
		return nil
	}
	return cmd
}

// addSelfTest runs the self-test, and adds each of its steps to a report.
func addSelfTest(ctx context.Context, report *doctor.Report, dir string, options session.Options) {
	passed, err := session.SelfTest(ctx, dir, options)
	for _, step := range passed {
		report.Add(doctor.Check{Name: step.Name, OK: true, Detail: step.Detail})
	}
	var failed *selftest.StepError
	switch {
	case errors.As(err, &failed):
		report.Add(doctor.Check{Name: failed.Step, Detail: failed.Cause.Error()})
	case err != nil:
		// There is no project that the game can be built in.
		report.Add(doctor.Check{Name: "build", Detail: err.Error()})
	}
}
