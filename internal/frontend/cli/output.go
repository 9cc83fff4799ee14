package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// print shows a result: as text, or with --json as the one object.
func (a *app) print(result any, text string) error {
	if a.json {
		return a.printJSON(result)
	}
	return a.printText(text)
}

func (a *app) printJSON(result any) error {
	text, err := words.JSON(result)
	if err != nil {
		return err
	}
	return a.printText(string(text))
}

func (a *app) printText(text string) error {
	if text == "" {
		return nil
	}
	if _, err := fmt.Fprintln(a.stdout, words.Printable(text)); err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	return nil
}

// printOutcome shows a result that has its own failure in it, which may be nil.
func (a *app) printOutcome(result any, text string, failure *rpc.Error) error {
	if err := a.print(result, text); err != nil {
		return err
	}
	if failure == nil {
		return nil
	}
	if a.json {
		// The one object has been printed.
		return exitStatus(failure.Kind.ExitCode())
	}
	return failure
}

// exitStatus is an exit code to leave with, when all has been said.
type exitStatus int

func (exitStatus) Error() string { return "the command failed" }

// say tells the user of slow work, on stderr.
func (a *app) say(text string) { _, _ = fmt.Fprintln(a.stderr, "ebipilot:", words.Printable(text)) }

func usage(cmd *cobra.Command, format string, args ...any) *rpc.Error {
	return rpc.Errorf(rpc.KindUsage, "%s; see %q", fmt.Sprintf(format, args...), cmd.CommandPath()+" --help")
}

// errorResult is what --json prints for a failure.
type errorResult struct {
	Tick  int64      `json:"tick,omitempty"`
	Error *rpc.Error `json:"error"`
}

// fail reports err, once, and returns the exit code.
func (a *app) fail(cmd *cobra.Command, err error) int {
	e := classify(cmd, err)
	if a.json {
		_ = a.printJSON(errorResult{Tick: e.Tick, Error: e})
	} else {
		a.printError(e)
	}
	return e.Kind.ExitCode()
}

func (a *app) printError(e *rpc.Error) {
	_, _ = fmt.Fprintln(a.stderr, words.Printable("Error: "+e.Error()))
}

// classify gives a kind to an error that has none. Only cobra and Ctrl-C give such errors.
func classify(cmd *cobra.Command, err error) *rpc.Error {
	var e *rpc.Error
	switch {
	case errors.As(err, &e):
		return e
	case errors.Is(err, context.Canceled):
		return rpc.Errorf(rpc.KindInterrupted, "interrupted")
	case strings.Contains(err.Error(), "\n"):
		// The further lines are cobra's own suggestion.
		return rpc.Errorf(rpc.KindUsage, "%s", strings.TrimSpace(err.Error()))
	default:
		return usage(cmd, "%v", err)
	}
}
