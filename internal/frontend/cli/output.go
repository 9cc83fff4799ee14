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

// conclude follows the printing of a result that, with --json, has its failure in it. Either may be nil.
func (a *app) conclude(printing error, failure *rpc.Error) error {
	switch {
	case printing != nil || failure == nil:
		return printing
	case a.json:
		return exitStatus(failure.Kind.ExitCode())
	}
	return failure
}

// say tells the user of slow work, on stderr.
func (a *app) say(text string) { _, _ = fmt.Fprintln(a.stderr, "ebipilot:", words.Printable(text)) }

func usage(cmd *cobra.Command, format string, args ...any) *rpc.Error {
	return rpc.Errorf(rpc.KindUsage, "%s; see %q", fmt.Sprintf(format, args...), cmd.CommandPath()+" --help")
}

// fail reports err, once, and returns the exit code.
func (a *app) fail(cmd *cobra.Command, err error) int {
	var e *rpc.Error
	switch {
	case errors.As(err, &e):
	case errors.Is(err, context.Canceled):
		e = rpc.Errorf(rpc.KindInterrupted, "interrupted")
	case strings.Contains(err.Error(), "\n"): // cobra has a suggestion of its own.
		e = rpc.Errorf(rpc.KindUsage, "%s", strings.TrimSpace(err.Error()))
	default:
		e = usage(cmd, "%v", err)
	}
	if a.json {
		_ = a.printJSON(struct {
			Tick  int64      `json:"tick,omitempty"`
			Error *rpc.Error `json:"error"`
		}{e.Tick, e})
	} else {
		_, _ = fmt.Fprintln(a.stderr, words.Printable("Error: "+e.Error()))
	}
	return e.Kind.ExitCode()
}
