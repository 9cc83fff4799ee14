package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ebipilot/ebipilot/internal/protocol/wire"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Stdio returns the transport of a message a line. The SDK's own ends the session,
// and so every game, at a line that is no message. This answers it with an error.
func Stdio(in io.Reader, out io.Writer) sdk.Transport {
	messages, messageWriter := io.Pipe()
	replies := &lineWriter{out: out}
	go func() {
		err := filterLines(bufio.NewReader(in), messageWriter, replies)
		_ = messageWriter.CloseWithError(err)
	}()
	return &sdk.IOTransport{Reader: messages, Writer: replies, MaxLineLength: -1}
}

// lineWriter keeps two writers' lines apart.
type lineWriter struct {
	mu  sync.Mutex
	out io.Writer
}

func (w *lineWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.out.Write(line)
}

func (*lineWriter) Close() error { return nil }

// filterLines passes on the lines that are messages, and answers the rest.
func filterLines(in *bufio.Reader, messages, replies io.Writer) error {
	for {
		line, err := readLine(in)
		if err != nil {
			return err
		}
		message := bytes.TrimSpace(line)
		if refusal := refuse(line); refusal != nil {
			_, err = replies.Write(append(words.JSONOrNil(refusal), '\n'))
		} else if len(message) > 0 {
			_, err = messages.Write(append(message, '\n'))
		}
		if err != nil {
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

// refuse returns the answer to a line that is no message. It returns nil for a message, and for a blank line.
func refuse(line []byte) *wire.Response {
	text := bytes.TrimSpace(line)
	switch {
	case len(line) > wire.MaxRequest:
		return refusal(wire.CodeInvalidRequest, fmt.Sprintf("the message is over the limit of %d MiB", wire.MaxRequest>>20))
	case len(text) == 0:
		return nil
	case !json.Valid(text):
		return refusal(wire.CodeParse, "not JSON; each message is one line")
	case text[0] == '[':
		return refusal(wire.CodeInvalidRequest, "MCP has no batches; send each message on a line of its own")
	}
	_, err := jsonrpc.DecodeMessage(text)
	if err == nil {
		return nil
	}
	response := refusal(wire.CodeInvalidRequest, fmt.Sprintf("not a JSON-RPC 2.0 message: %.200s", err))
	var request wire.Request
	_ = json.Unmarshal(text, &request) // Members that do not fit are left out, and the id may still be good.
	if request.HasValidID() {
		response.ID = request.ID
	}
	return response
}

func refusal(code int, message string) *wire.Response {
	return &wire.Response{JSONRPC: wire.Version, Error: &wire.Error{Code: code, Message: message}}
}
