package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/goldens"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// acceptFlags are the flags of the accept command.
type acceptFlags struct {
	query               goldens.Query
	list, reject, force bool
}

func (a *app) acceptCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "accept",
		Group:   catalog.GroupPictures,
		Summary: "Write the goldens that have failed, without playing again",
		Help: "It takes what each golden's last failure has left in an ebipilot-results in or below this folder, or in a\n" +
			"report. NAMES are goldens' names or files; by default all. It writes only inside this project, and exits 1\n" +
			"if it refuses a golden, such as one that has changed since that run.",
		Example: "ebipilot accept --list\nebipilot accept title\nebipilot accept\nebipilot accept --from report-1.zip",
	}, "[NAMES...]")
	var f acceptFlags
	flags := cmd.Flags()
	flags.StringArrayVar(&f.query.From, "from", nil,
		"a report's HTML file, or a folder or zip file of reports or results; may be repeated")
	flags.BoolVar(&f.list, "list", false, "only say what is pending, and how it differs")
	flags.BoolVar(&f.reject, "reject", false, "keep the goldens as they are, and forget their failures")
	flags.BoolVar(&f.force, "force", false, "also write a golden that has changed since, or that another step passed with")
	flags.BoolVar(&f.query.PerRenderer, "per_renderer", false,
		"leave another renderer's golden alone, and write NAME@RENDERER.png")
	cmd.MarkFlagsMutuallyExclusive("list", "reject", "force")

	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		if slices.Contains(f.query.From, "") {
			return usage(cmd, "--from needs a path")
		}
		f.query.Names = names
		result, err := f.run()
		if err != nil {
			return err
		}
		return a.printOutcome(result, result.String(), result.Error)
	}
	return cmd
}

func (f acceptFlags) run() (goldens.Result, error) {
	switch {
	case f.list:
		return goldens.List(f.query)
	case f.reject:
		return goldens.Reject(f.query)
	}
	return goldens.Accept(f.query, f.force)
}
