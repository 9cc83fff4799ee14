// Package cli is the ebipilot command. It turns flags into calls and results
// into text; the commands for verbs are made from the catalogue.
package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/vet"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// The groups that hold no verb.
const (
	groupScripts catalog.Group = "Scripts"
	groupProject catalog.Group = "Your project"
)

var groups = []catalog.Group{
	catalog.GroupGames, catalog.GroupInput, catalog.GroupTime, catalog.GroupObserve, catalog.GroupPictures,
	catalog.GroupHistory, catalog.GroupDiagnose, catalog.GroupCustom, groupScripts, groupProject,
}

// app is one run of the command.
type app struct {
	// stdout and stderr write through console.
	stdout, stderr io.Writer
	console        *console

	// The global flags set these.
	selector session.Selector
	calls    session.Calls
	json     bool
}

// Main runs the command and returns its exit code.
func Main(args []string) int {
	if isFromGoVet(args) {
		// This reads the arguments again, and exits.
		unitchecker.Main(vet.Analyzer)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// After the first Ctrl-C, a second one kills the process.
	context.AfterFunc(ctx, stop)

	console := newConsole(os.Stdout, os.Stderr)
	a := &app{stdout: console.stream(os.Stdout), stderr: console.stream(os.Stderr), console: console}
	cmd, err := a.execute(ctx, args)
	var status exitStatus
	if err == nil || errors.As(err, &status) {
		return int(status)
	}
	// A bad flag can stop the parser before it reaches --json.
	a.json = a.json || asksForJSON(args)
	if ctx.Err() != nil && mayBeFromInterrupt(err) {
		err = ctx.Err()
	}
	return a.fail(cmd, err)
}

// execute runs the command that args name, and shows its progress.
func (a *app) execute(ctx context.Context, args []string) (*cobra.Command, error) {
	var board progress.Board
	stopProgress := func() {}
	root := a.root()
	root.SetArgs(args)
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if a.calls.Deadline <= 0 {
			return rpc.Errorf(rpc.KindUsage, "--deadline must be positive, not %v", a.calls.Deadline)
		}
		stopProgress = a.showProgress(&board, cmd.Flags().Changed("watch"))
		return nil
	}
	cmd, err := root.ExecuteContextC(board.Context(ctx))
	stopProgress()
	return cmd, err
}

func asksForJSON(args []string) bool {
	if end := slices.Index(args, "--"); end >= 0 {
		args = args[:end]
	}
	return slices.Contains(args, "--json")
}

// mayBeFromInterrupt reports whether an error is one that a Ctrl-C causes by ending the go command.
func mayBeFromInterrupt(err error) bool {
	var e *rpc.Error
	return errors.As(err, &e) && (e.Kind == rpc.KindBuild || e.Kind == rpc.KindIO)
}

func (a *app) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "ebipilot",
		Short: "Play an Ebitengine game from a shell, a script or a test",
		Long: "ebipilot plays an unmodified Ebitengine game: it sends input, runs exact ticks, reads state\n" +
			"and takes screenshots, with or without a display.",
		Example: indent("ebipilot launch --headless --paused ./cmd/mygame\n" +
			"ebipilot input --key KeyD --duration_ticks 10\nebipilot state --path player.x\nebipilot exit"),
		Version:       thisBuild().Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetGlobalNormalizationFunc(normalize)
	root.SetFlagErrorFunc(suggestFlag)

	flags := root.PersistentFlags()
	flags.IntVarP(&a.selector.PID, "pid", "p", 0, "the game with this process id")
	flags.StringVar(&a.selector.Name, "game", "", "the game that was launched with this --name")
	flags.StringVar(&a.selector.Socket, "socket", "", "the game that listens on this path")
	flags.DurationVar(&a.calls.Deadline, "deadline", rpc.DefaultDeadline, "how long the game may make no progress")
	flags.BoolVar(&a.json, "json", false, "print one JSON object")
	must(root.RegisterFlagCompletionFunc("game", completeGames))

	for _, g := range groups {
		root.AddGroup(&cobra.Group{ID: string(g), Title: string(g) + ":"})
	}
	root.AddCommand(a.launchCommand(), a.listCommand())
	for _, verb := range catalog.Verbs() {
		root.AddCommand(a.verbCommand(verb))
	}
	root.AddCommand(a.diffCommand(), a.acceptCommand(), a.replayCommand(), a.verifyCommand())
	root.AddCommand(a.runCommand(), a.testCommand(), a.exploreCommand(), a.compareCommand(), a.schemaCommand())
	root.AddCommand(a.uiCommand())
	root.AddCommand(a.mcpCommand(), a.initCommand(), a.buildCommand(), a.patchCommand(), a.execCommand())
	root.AddCommand(a.vetCommand(), a.doctorCommand(), a.cleanCommand(), a.superviseCommand())
	return root
}

// command makes a command from its documentation. args is how its usage line
// shows the arguments.
func command(doc catalog.Doc, args string) *cobra.Command {
	cmd := &cobra.Command{
		Use:     strings.TrimSpace(doc.Command + " " + args),
		GroupID: string(doc.Group),
		Short:   doc.Summary,
		Long:    strings.TrimSpace(doc.Summary + ".\n\n" + doc.Help),
		Example: indent(doc.Example),
	}
	cmd.Flags().SortFlags = false
	if args == "" {
		cmd.Args = noArguments
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	}
	return cmd
}

func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return usage(cmd, "unexpected argument %q", args[0])
	}
	return nil
}

func indent(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\n  ") }

// normalize lets flags take - or _. Help shows _, as scripts spell fields,
// except in the switches that start with "no-".
func normalize(_ *pflag.FlagSet, name string) pflag.NormalizedName {
	name = strings.ReplaceAll(name, "-", "_")
	if rest, ok := strings.CutPrefix(name, "no_"); ok {
		name = "no-" + rest
	}
	return pflag.NormalizedName(name)
}

// suggestFlag adds the flag that was probably meant to the error for an unknown one.
func suggestFlag(cmd *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	if !errors.As(err, &unknown) || unknown.GetSpecifiedShortnames() != "" {
		return err
	}
	var known []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { known = append(known, "--"+f.Name) })
	name := "--" + unknown.GetSpecifiedName()
	if hint := words.DidYouMean(name, known); hint != "" {
		return rpc.Errorf(rpc.KindUsage, "unknown flag %s%s", name, hint)
	}
	return err
}

// must is for errors that only a mistake in this package can cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
