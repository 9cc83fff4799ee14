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
	messages, sound := io.Pipe()
	replies := &lineWriter{out: out}
	go func() { _ = sound.CloseWithError(screen(bufio.NewReader(in), sound, replies)) }()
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

// screen passes on the lines that are messages, and answers the rest.
func screen(in *bufio.Reader, sound, replies io.Writer) error {
	for {
		var line []byte
		for more := true; more; {
			part, prefix, err := in.ReadLine()
			if err != nil && line == nil {
				return err
			}
			if more = prefix; len(line) <= wire.MaxRequest {
				line = append(line, part...)
			}
		}
		var err error
		if refusal := refuse(line); refusal != nil {
			_, err = replies.Write(append(words.MustJSON(refusal), '\n'))
		} else if line = bytes.TrimSpace(line); len(line) > 0 {
			_, err = sound.Write(append(line, '\n'))
		}
		if err != nil {
			return err
		}
	}
}

// refuse returns nil for a message, and for a blank line.
func refuse(line []byte) *wire.Response {
	r := &wire.Response{JSONRPC: wire.Version, Error: &wire.Error{Code: wire.CodeInvalidRequest}}
	switch text := bytes.TrimSpace(line); {
	case len(line) > wire.MaxRequest:
		r.Error.Message = fmt.Sprintf("the message is over the limit of %d MiB", wire.MaxRequest>>20)
	case len(text) == 0:
		return nil
	case !json.Valid(text):
		r.Error.Code, r.Error.Message = wire.CodeParse, "not JSON; each message is one line"
	case text[0] == '[':
		r.Error.Message = "MCP has no batches; send each message on a line of its own"
	default:
		_, err := jsonrpc.DecodeMessage(text)
		if err == nil {
			return nil
		}
		var request wire.Request
		if _ = json.Unmarshal(text, &request); request.HasSoundID() { // What does not fit is left out.
			r.ID = request.ID
		}
		r.Error.Message = fmt.Sprintf("not a JSON-RPC 2.0 message: %.200s", err)
	}
	return r
}
