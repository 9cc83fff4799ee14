package cli

import (
	"context"
	"sync"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/frontend/web"
	"github.com/ebipilot/ebipilot/internal/host/loopback"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

func (a *app) uiCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "ui",
		Group:   groupProject,
		Summary: "Watch, play and inspect games in a browser",
		Help: "It prints the page's address and serves it, to this machine only, until Ctrl-C. Whoever has the\n" +
			"address can run programs as you. Games that the page launches end with the command.",
		Example: "ebipilot ui\nebipilot ui --no-open --json",
	}, "")
	noOpen := cmd.Flags().Bool("no-open", false, "start no browser")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return a.serveUI(cmd.Context(), !*noOpen) }
	return cmd
}

func (a *app) serveUI(ctx context.Context, opensBrowser bool) error {
	listener, err := a.listen(loopback.AnyPort)
	if err != nil {
		return err
	}
	defer listener.Close()
	var opening sync.WaitGroup
	defer opening.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if opensBrowser {
		opening.Go(func() {
			if err := listener.OpenBrowser(ctx); err != nil {
				a.say("open that address yourself, as no browser could be started: " + err.Error())
			}
		})
	}
	server := web.NewServer(a.calls)
	defer server.Close()
	return listener.Serve(ctx, server)
}
