package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// mcpClient is a client of its own "ebipilot mcp" server.
type mcpClient struct {
	*mcp.ClientSession
	t      *testing.T
	server *exec.Cmd
	// dir is the server's working folder.
	dir string
	// runtime is the server's runtime folder.
	runtime string
	// env gives a command the server's runtime folder.
	env []string
	// progress receives the text of each progress notification.
	progress chan string
}

func newMCPClient(t *testing.T, flags ...string) *mcpClient {
	t.Helper()
	return newMCPClientIn(t, shortTempDir(t), flags...)
}

// newMCPClientIn is newMCPClient for a server that sees the games of a runtime folder.
func newMCPClientIn(t *testing.T, runtimeDir string, flags ...string) *mcpClient {
	t.Helper()
	return newNamedMCPClient(t, "test", runtimeDir, flags...)
}

// newNamedMCPClient is newMCPClientIn for a client that gives the server a name.
func newNamedMCPClient(t *testing.T, name, runtimeDir string, flags ...string) *mcpClient {
	t.Helper()
	c := &mcpClient{
		t:        t,
		dir:      t.TempDir(),
		runtime:  runtimeDir,
		progress: make(chan string, 1000),
	}
	c.env = []string{rundir.EnvDir + "=" + c.runtime}

	args := append([]string{"mcp", "--deadline", testTimeout.String()}, flags...)
	c.server = exec.Command("ebipilot", args...)
	c.server.Dir = c.dir
	c.server.Stderr = os.Stderr
	c.server.Env = append(c.server.Environ(), c.env...)
	// Nothing checks the server's exit status, so a data race must end it at once to be noticed.
	c.server.Env = append(c.server.Env, "GORACE=halt_on_error=1 atexit_sleep_ms=0")

	client := mcp.NewClient(&mcp.Implementation{Name: name}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, r *mcp.ProgressNotificationClientRequest) {
			c.progress <- r.Params.Message
		},
	})
	transport := &mcp.CommandTransport{Command: c.server, TerminateDuration: testTimeout}
	c.ClientSession = must(client.Connect(t.Context(), transport, nil))(t)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

// toolResult is what a tool has answered.
type toolResult struct {
	text string
	// fields is the structured content.
	fields   map[string]json.RawMessage
	pictures int
}

// call uses a tool that must succeed, and checks that its text has each of parts.
func (c *mcpClient) call(tool, arguments string, parts ...string) toolResult {
	c.t.Helper()
	return c.callAndCheck(tool, arguments, false, parts)
}

// callFailing uses a tool that must fail, and checks that its text has each of parts.
func (c *mcpClient) callFailing(tool, arguments string, parts ...string) {
	c.t.Helper()
	c.callAndCheck(tool, arguments, true, parts)
}

func (c *mcpClient) callAndCheck(tool, arguments string, wantFailure bool, parts []string) toolResult {
	c.t.Helper()
	params := &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)}
	result := must(c.CallTool(c.t.Context(), params))(c.t)
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError != wantFailure {
		c.t.Fatalf("%s %s: isError is %t, with:\n%.2000s", tool, arguments, result.IsError, text)
	}
	if missing := missingParts(text, parts); len(missing) > 0 {
		c.t.Fatalf("%s %s: want %q, got:\n%.2000s", tool, arguments, missing, text)
	}
	structured := must(json.Marshal(result.StructuredContent))(c.t)
	return toolResult{
		text:     text,
		fields:   decodeJSON[map[string]json.RawMessage](c.t, structured),
		pictures: len(result.Content) - 1,
	}
}

// launch launches one of the games in testdata/games. moreFields are further members of the tool's JSON arguments.
func (c *mcpClient) launch(game string, moreFields ...string) (pid int) {
	c.t.Helper()
	target := fmt.Sprintf(`"target": %q`, gameBinary(c.t, newestEngine(c.t), game))
	fields := append([]string{target}, moreFields...)
	result := c.call("launch", "{"+strings.Join(fields, ", ")+"}")
	return decodeJSON[int](c.t, result.fields["pid"])
}
