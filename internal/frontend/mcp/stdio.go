package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ebipilot/ebipilot/internal/protocol/wire"
)

// batchVersions are the versions of the protocol from before it dropped JSON-RPC's batches.
var batchVersions = []string{"2024-11-05", "2025-03-26"}

// Stdio returns the transport of a message a line. The SDK's own ends the session, and so every game,
// at a line that is no message. This answers it with an error. It also takes batches apart itself,
// since the SDK never answers one that has a notification in it.
func Stdio(in io.Reader, out io.Writer) sdk.Transport {
	messages, messageWriter := io.Pipe()
	replies := &replyWriter{out: out, unanswered: map[jsonrpc.ID]*batch{}}
	filter := &lineFilter{messages: messageWriter, replies: replies}
	go func() {
		err := filter.run(bufio.NewReader(in))
		_ = messageWriter.CloseWithError(err)
	}()
	return &sdk.IOTransport{Reader: messages, Writer: replies, MaxLineLength: -1}
}

// lineFilter passes the client's messages on to the server one by one, and answers whatever else it sends.
type lineFilter struct {
	messages io.Writer
	replies  *replyWriter
	// version is the version of the protocol that the client has asked for, or empty until it has.
	version string
}

func (f *lineFilter) run(in *bufio.Reader) error {
	for {
		line, err := readLine(in)
		if err != nil {
			return err
		}
		if err := f.takeLine(line); err != nil {
			return err
		}
	}
}

// readLine keeps only enough of a long line to show that it is over the limit.
func readLine(in *bufio.Reader) ([]byte, error) {
	var line []byte
	for {
		part, continues, err := in.ReadLine()
		if err != nil && line == nil {
			return nil, err
		}
		if len(line) <= wire.MaxRequest {
			line = append(line, part...)
		}
		if !continues {
			return line, nil
		}
	}
}

func (f *lineFilter) takeLine(line []byte) error {
	text := bytes.TrimSpace(line)
	switch {
	case len(line) > wire.MaxRequest:
		return f.replies.refuse(invalid("the message is over the limit of %d MiB", wire.MaxRequest>>20), nil)
	case len(text) == 0:
		return nil
	case !json.Valid(text):
		return f.replies.refuse(refusal(wire.CodeParse, "not JSON; each message is one line"), nil)
	case text[0] == '[':
		return f.takeBatch(text)
	default:
		return f.takeMessage(text, nil)
	}
}

func (f *lineFilter) takeBatch(array []byte) error {
	if !slices.Contains(batchVersions, f.version) {
		const advice = "MCP has no batches after version 2025-03-26, or before initialize; send each message on its own line"
		return f.replies.refuse(invalid(advice), nil)
	}
	var members []json.RawMessage
	if json.Unmarshal(array, &members) != nil || len(members) == 0 {
		return f.replies.refuse(invalid("the batch is empty"), nil)
	}
	b := newBatch()
	for _, member := range members {
		if err := f.takeMessage(member, b); err != nil {
			return err
		}
	}
	return f.replies.finishReading(b)
}

// takeMessage takes any JSON value. b is nil unless the value came in a batch.
func (f *lineFilter) takeMessage(text []byte, b *batch) error {
	message, err := jsonrpc.DecodeMessage(text)
	if err != nil {
		return f.replies.refuse(notAMessage(text, err), b)
	}
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		// The SDK would drop such a call without an answer, and its batch would wait for good.
		if !f.replies.expect(request.ID, b) {
			return f.replies.refuse(invalid("another call with the same id is under way"), b)
		}
		f.noteVersion(request)
	}
	_, err = f.messages.Write(append(text, '\n'))
	return err
}

// noteVersion reads the version from the first initialize. The server agrees to any of batchVersions.
func (f *lineFilter) noteVersion(request *jsonrpc.Request) {
	var params sdk.InitializeParams
	if request.Method == "initialize" && f.version == "" && json.Unmarshal(request.Params, &params) == nil {
		f.version = params.ProtocolVersion
	}
}

func notAMessage(text []byte, cause error) *wire.Response {
	response := invalid("not a JSON-RPC 2.0 message: %.200s", cause)
	var request wire.Request
	_ = json.Unmarshal(text, &request) // Members that do not fit are left out, and the id may still be good.
	if request.HasValidID() {
		response.ID = request.ID
	}
	return response
}

func invalid(format string, args ...any) *wire.Response {
	return refusal(wire.CodeInvalidRequest, fmt.Sprintf(format, args...))
}

func refusal(code int, message string) *wire.Response {
	return &wire.Response{JSONRPC: wire.Version, Error: &wire.Error{Code: code, Message: message}}
}
