package mcp

import (
	"context"
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ebipilot/ebipilot/internal/host/loopback"
)

// ServeHTTP answers clients over Streamable HTTP until ctx ends, and then ends their games and builds.
// All clients share those, so one that connects again finds its games still there.
func ServeHTTP(ctx context.Context, listener *loopback.Listener, o Options) error {
	s := newService(o)
	defer s.close()
	server := s.newServer(ctx)
	defer func() {
		for client := range server.Sessions() {
			// This waits for the client's calls, which end with ctx.
			_ = client.Close()
		}
	}()
	routes := http.NewServeMux()
	routes.Handle("/{$}", sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, nil))
	return listener.Serve(ctx, routes)
}
