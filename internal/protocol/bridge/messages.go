package bridge

import (
	"encoding/json"

	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
	"github.com/ebipilot/ebipilot/rpc"
)

// BuildTag turns the agent on in a build for js/wasm. Without it, a patched module's web build ships as it is.
const BuildTag = "ebipilot_js"

// Global is the name of the JavaScript object through which the agent reaches the owner's script in the page.
const Global = "ebipilotBridge"

// Nothing is the body of a message that has none.
type Nothing struct{}

// Verb is the owner's one call: a request that a client has sent to the game's socket.
const Verb Call[Request, Response] = "verb"

// The page's calls. Package hostfiles has more.
const (
	// Start is the page's first message.
	Start Call[Nothing, Launch] = "start"
	// Resize gives the page a size, in CSS pixels.
	Resize Call[rpc.Size, Nothing] = "resize"
	// ReadLockstep waits for the next bytes of the connection that handoff.Config.Lockstep names.
	ReadLockstep Call[Nothing, []byte] = "read_lockstep"
)

// The agent's notices.
const (
	// Tick is sent as each tick starts, since a page that hangs or crashes can say no more.
	Tick Notice[int64] = "tick"
	// Journal has a line to add to the journal.
	Journal Notice[[]byte] = "journal"
	// Reports, Trace and Lockstep have bytes for the owner's socket, the trace file and the lockstep connection.
	Reports  Notice[[]byte] = "reports"
	Trace    Notice[[]byte] = "trace"
	Lockstep Notice[[]byte] = "lockstep"
	// Working is true as the agent begins work that may keep the page silent for long, and false at its end.
	Working Notice[bool] = "working"
)

// The notices of the owner's script.
const (
	// Alive says only that the page is not stuck.
	Alive Notice[Nothing] = "alive"
	// Exited has the status with which the Go program has ended.
	Exited Notice[int] = "exited"
	// ContextLost says that the engine's WebGL context is gone.
	ContextLost Notice[Nothing] = "context_lost"
)

// Launch is what a process would find in its environment and its files.
type Launch struct {
	// Config has the real path of the socket.
	Config handoff.Config `json:"config"`
	// Journal is the contents of the file to replay.
	Journal []byte `json:"journal"`
	// PID is that of the browser.
	PID int `json:"pid"`
	// Browser is its name and version.
	Browser string `json:"browser"`
}

// Request is a wire.Call. Its caller's hanging up cancels it.
type Request struct {
	Method string          `json:"method"`
	Params json.RawMessage `json:"params,omitempty"`
}

// Response is the game's answer to a Request.
type Response struct {
	Result json.RawMessage `json:"result,omitempty"`
	Error  *wire.Error     `json:"error,omitempty"`
}
