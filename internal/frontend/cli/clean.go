package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

func (a *app) cleanCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "clean", Group: groupProject, Summary: "Empty the cache, and forget the games that have ended",
		Help: "It removes forks and built games, and the logs and recordings of games that have ended. Running games\n" +
			"keep their programs, and no project is touched. It waits up to --deadline for builds that are under way.",
		Example: "ebipilot clean",
	}, "")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		var r struct {
			cache.Removed
			Games int `json:"games"`
		}
		if r.Games, err = locate.ForgetEnded(); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(cmd.Context(), a.deadline)
		defer cancel()
		switch r.Removed, err = cache.Clean(ctx); {
		case errors.Is(err, context.DeadlineExceeded):
			return rpc.Errorf(rpc.KindRefused, `a build or an "ebipilot exec" is still using the cache after %v; try again when it is done`, a.deadline)
		case err != nil:
			return rpc.AsError(err, rpc.KindIO)
		}
		text := fmt.Sprintf("OK: removed %.0f MiB from the cache, and forgot %s", float64(r.Bytes)/(1<<20), words.Count(r.Games, "ended game"))
		if r.Kept > 0 {
			text += fmt.Sprintf("; kept %s in use", words.Count(r.Kept, "program"))
		}
		return a.print(r, text)
	}
	return cmd
}
