package cli

import (
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/frontend/mcp"
	"github.com/ebipilot/ebipilot/internal/frontend/starter"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

func (a *app) mcpCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "mcp",
		Group:   groupProject,
		Summary: "Serve an AI agent over standard input and output, or HTTP",
		Help: "It speaks the Model Context Protocol. Games that it launches end with it.\n" +
			"\"ebipilot init\" registers it with a project's agents.",
		Example: "ebipilot mcp\nebipilot mcp --read-only\nebipilot mcp --http localhost:8080",
	}, "")
	readOnly := cmd.Flags().Bool("read_only", false, "offer only the tools that change no game and no file")
	callLimit := cmd.Flags().Duration("call_limit", 0,
		"how long the client waits for a call, so that a first build is spread over several; by default 60s for Codex")
	address := cmd.Flags().String("http", "",
		"serve Streamable HTTP on this loopback HOST:PORT until Ctrl-C, at a secret URL that is printed")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		options := mcp.Options{ReadOnly: *readOnly, Deadline: a.calls.Deadline, CallLimit: *callLimit}
		if cmd.Flags().Changed("http") {
			return a.serveMCP(cmd.Context(), *address, options)
		}
		// Standard output is the protocol's, so an error must not be printed there.
		a.json = false
		err := mcp.Serve(cmd.Context(), mcp.Stdio(os.Stdin, os.Stdout), options)
		if err != nil && cmd.Context().Err() == nil {
			return rpc.AsError(err, rpc.KindIO)
		}
		return err
	}
	return cmd
}

func (a *app) serveMCP(ctx context.Context, address string, options mcp.Options) error {
	listener, err := a.listen(address)
	if err != nil {
		return err
	}
	defer listener.Close()
	return mcp.ServeHTTP(ctx, listener, options)
}

// initResult is what --json prints for init.
type initResult struct {
	Files []starter.File `json:"files"`
}

func (a *app) initCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "init",
		Group:   groupProject,
		Summary: "Set this folder up for tests and AI agents",
		Help: "It adds the MCP server to .mcp.json, and writes ebipilot.config.json, a starter script, their schemas\n" +
			"and a SKILL.md. What is there already is kept, but for an older schema. TARGET is the game; by default\n" +
			"it is looked for.",
		Example: "ebipilot init\nebipilot init ./cmd/mygame",
	}, "[TARGET]")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 1 {
			return noArguments(cmd, args[1:])
		}
		files, err := starter.Write(cmd.Context(), strings.Join(args, ""), a.say)
		if err != nil {
			return err
		}
		var lines []string
		for _, f := range files {
			lines = append(lines, "OK: "+f.Action+" "+f.Path)
		}
		lines = append(lines, `Next: "ebipilot test" plays the script.`)
		return a.print(initResult{Files: files}, strings.Join(lines, "\n"))
	}
	return cmd
}
