package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/ingame/realtime"
)

// MaxRequest is the size in bytes of the largest request or batch.
const MaxRequest = 16 << 20

// Call is one request as a handler sees it.
type Call struct {
	Method string
	Params json.RawMessage
	// Gone reports whether the caller has hung up. One that has only finished
	// sending, as "echo … | socat" does, is not gone.
	Gone func() bool
}

// Server answers each connection's requests in order, on a goroutine of its
// own, so a client that is slow or stops reading holds up only itself.
type Server struct {
	// Handle answers one call.
	Handle func(Call) (json.RawMessage, *Error)

	inFlight atomic.Int64
}

// Serve accepts connections until l is closed. Those it has stay open.
func (s *Server) Serve(l net.Listener) {
	for {
		conn, err := l.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			// Out of file descriptors, most likely, which may pass.
			<-realtime.NewTimer(50 * time.Millisecond).C
		default:
			go s.serve(conn)
		}
	}
}

// Drain waits, for at most limit, until every reply now due has been written.
func (s *Server) Drain(limit time.Duration) {
	realtime.Poll(limit, 200*time.Microsecond, func() bool { return s.inFlight.Load() == 0 })
}

func (s *Server) serve(conn net.Conn) {
	defer func() { _ = conn.Close() }()
	gone := func() bool {
		_, err := conn.Write(nil)
		return err != nil
	}
	out := json.NewEncoder(conn)
	out.SetEscapeHTML(false)
	limited := &io.LimitedReader{R: conn}
	unread := bytes.NewReader(nil)
	in := json.NewDecoder(limited)
	for {
		limited.N = MaxRequest
		var message json.RawMessage
		var syntax *json.SyntaxError
		switch err := in.Decode(&message); {
		case err == nil:
			if s.reply(out, message, gone) != nil {
				return
			}
		case errors.As(err, &syntax):
			if out.Encode(failure(nil, CodeParse, "not JSON: "+err.Error())) != nil {
				return
			}
			// Give up on the line that the bad value starts on, and keep the rest.
			rest, _ := io.ReadAll(io.MultiReader(in.Buffered(), unread)) // Both are in memory.
			_, rest, _ = bytes.Cut(bytes.TrimLeft(rest, " \t\r\n"), []byte("\n"))
			unread = bytes.NewReader(rest)
			in = json.NewDecoder(io.MultiReader(unread, limited))
		case limited.N <= 0:
			_ = out.Encode(failure(nil, CodeInvalidRequest, fmt.Sprintf("the request is over the limit of %d MiB", MaxRequest>>20)))
			return
		case errors.Is(err, io.ErrUnexpectedEOF):
			_ = out.Encode(failure(nil, CodeParse, "not JSON: the input ends inside a value"))
			return
		default:
			return
		}
	}
}

// reply answers one request or batch. Notifications get no answer.
func (s *Server) reply(out *json.Encoder, message json.RawMessage, gone func() bool) error {
	s.inFlight.Add(1)
	defer s.inFlight.Add(-1)

	var batch []json.RawMessage
	if message[0] != '[' || json.Unmarshal(message, &batch) != nil || len(batch) == 0 {
		if response, due := s.answer(message, gone); due {
			return out.Encode(response)
		}
		return nil
	}
	var responses []Response
	for _, m := range batch {
		if response, due := s.answer(m, gone); due {
			responses = append(responses, response)
		}
	}
	if responses == nil {
		return nil
	}
	return out.Encode(responses)
}

func (s *Server) answer(message json.RawMessage, gone func() bool) (response Response, due bool) {
	var req Request
	err := json.Unmarshal(message, &req)
	if len(req.ID) > 0 && bytes.ContainsAny(req.ID[:1], "{[tf") {
		return failure(nil, CodeInvalidRequest, "id must be a number or a string"), true
	}
	if err != nil || req.Method == "" {
		return failure(req.ID, CodeInvalidRequest, `a request is an object with a "method" string`), true
	}
	if req.JSONRPC != Version && req.JSONRPC != "" {
		return failure(req.ID, CodeInvalidRequest, `jsonrpc must be "2.0"`), true
	}
	defer func() {
		// No request may take the game down.
		if r := recover(); r != nil {
			response, due = failure(req.ID, CodeInternal, fmt.Sprintf("ebipilot failed on %s: %v", req.Method, r)), req.ID != nil
		}
	}()
	response = Response{JSONRPC: Version, ID: req.ID}
	response.Result, response.Error = s.Handle(Call{req.Method, req.Params, gone})
	return response, req.ID != nil
}

func failure(id json.RawMessage, code int, message string) Response {
	return Response{JSONRPC: Version, ID: id, Error: &Error{Code: code, Message: message}}
}
