package mcp

import (
	"context"
	"slices"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// clientTraits are the limits of a client that the protocol gives it no way to declare.
type clientTraits struct {
	// dropsPictures is set if the model is shown only the structured content of a result that has any.
	dropsPictures bool
	// callLimit is how long the client waits for an answer, whatever progress it is told of. 0 means no limit.
	callLimit time.Duration
}

// knownClients has the clients with such limits, by the name that they give.
var knownClients = map[string]clientTraits{
	"codex-mcp-client": {dropsPictures: true, callLimit: time.Minute},
}

// traitsOf takes nil for a client that has not named itself.
func traitsOf(client *sdk.Implementation) clientTraits {
	if client == nil {
		return clientTraits{}
	}
	return knownClients[client.Name]
}

// keepPictures leaves the structured content out of a result with pictures, for a client that would
// otherwise drop them. Such a client is offered the tools that can give pictures without their output
// schemas, since a tool that declares one must always give structured content.
func keepPictures(tools []tool) sdk.Middleware {
	return func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			result, err := next(ctx, method, request)
			named, ok := request.(interface{ ClientInfo() *sdk.Implementation })
			if err != nil || !ok || !traitsOf(named.ClientInfo()).dropsPictures {
				return result, err
			}
			switch result := result.(type) {
			case *sdk.ListToolsResult:
				dropPictureSchemas(result, tools)
			case *sdk.CallToolResult:
				if slices.ContainsFunc(result.Content, isPicture) {
					result.StructuredContent = nil
				}
			}
			return result, nil
		}
	}
}

func dropPictureSchemas(list *sdk.ListToolsResult, tools []tool) {
	for i, listed := range list.Tools {
		if slices.ContainsFunc(tools, func(t tool) bool { return t.name == listed.Name && t.givesPictures() }) {
			// The list points at the server's own description.
			changed := *listed
			changed.OutputSchema = nil
			list.Tools[i] = &changed
		}
	}
}

func isPicture(content sdk.Content) bool {
	_, ok := content.(*sdk.ImageContent)
	return ok
}
