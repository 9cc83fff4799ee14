package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/vet"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// vetResult is what --json prints for vet.
type vetResult struct {
	*vet.Report
	Error *rpc.Error `json:"error,omitempty"`
}

func (a *app) vetCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "vet",
		Group:   groupProject,
		Summary: "Find common mistakes in a game's source",
		Help: "It checks each game among the packages, ./... by default, with what that imports from its module. It\n" +
			"finds images, fonts and shaders made in every frame, pixels read between draws, state advanced or\n" +
			"presses read in Draw, a missing image decoder, and a seed from crypto/rand. It exits 1 if it finds any.\n" +
			"The comment //ebipilot:ignore silences a line.",
		Example: "ebipilot vet\nebipilot vet ./cmd/mygame --json\ngo vet -vettool=\"$(which ebipilot)\" ./...",
	}, "[PACKAGES]")
	var options session.Options
	cmd.Flags().StringSliceVar(&options.Tags, "tags", nil, "build tags, comma-separated")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		report, err := vet.Run(cmd.Context(), options, args...)
		if err != nil {
			return err
		}
		failure := report.Failure()
		return a.printOutcome(vetResult{Report: report, Error: failure}, report.String(), failure)
	}
	return cmd
}

// isFromGoVet reports whether the command has been run by go vet -vettool. That asks for the tool's flags
// or its version, or else gives it flags and the file that describes one package.
func isFromGoVet(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	hasOperand := slices.ContainsFunc(args[:len(args)-1], func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	return !hasOperand && (last == "-flags" || last == "-V=full" || strings.HasSuffix(last, "vet.cfg"))
}
