package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

func (a *app) cleanCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "clean",
		Group:   groupProject,
		Summary: "Empty the cache, and forget the games that have ended",
		Help: "It removes forks and built games, and the logs and recordings of games that have ended. Running games\n" +
			"keep their programs, and no project is touched. It waits up to --deadline for builds that are under way.",
		Example: "ebipilot clean",
	}, "")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		result, err := a.clean(cmd.Context())
		if err != nil {
			return err
		}
		text := fmt.Sprintf("OK: removed %.0f MiB from the cache, and forgot %s",
			float64(result.Bytes)/(1<<20), words.Count(result.Games, "ended game"))
		if result.Kept > 0 {
			text += fmt.Sprintf("; kept %s in use", words.Count(result.Kept, "program"))
		}
		return a.print(result, text)
	}
	return cmd
}

// cleanResult is what --json prints for clean.
type cleanResult struct {
	cache.Removed
	Games int `json:"games"`
}

func (a *app) clean(ctx context.Context) (cleanResult, error) {
	ctx, end := progress.Begin(ctx, progress.Text("emptying the cache"))
	defer end()
	games, err := session.ForgetEnded()
	if err != nil {
		return cleanResult{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, a.calls.Deadline)
	defer cancel()
	removed, err := cache.Clean(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return cleanResult{}, rpc.Errorf(rpc.KindRefused,
			`a build or an "ebipilot exec" is still using the cache after %v; try again when it is done`, a.calls.Deadline)
	}
	if err != nil {
		return cleanResult{}, rpc.AsError(err, rpc.KindIO)
	}
	return cleanResult{Removed: removed, Games: games}, nil
}
