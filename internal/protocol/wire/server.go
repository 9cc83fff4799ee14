package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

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
	for in := newReader(conn); ; {
		message, bad, err := in.next()
		switch {
		case bad != nil:
			err = send(conn, "", Response{JSONRPC: Version, Error: bad}, "\n")
		case err == nil:
			err = s.reply(conn, message, gone)
		}
		if err != nil {
			return
		}
	}
}

// send writes a response between two marks.
func send(out io.Writer, before string, r Response, after string) error {
	encoded, err := words.JSON(r)
	if err == nil {
		_, err = out.Write(slices.Concat([]byte(before), encoded, []byte(after)))
	}
	return err
}

// reply answers one request or batch. Notifications get no answer. A batch's
// answers leave one by one, so that it takes no more memory than the longest.
func (s *Server) reply(out io.Writer, message json.RawMessage, gone func() bool) error {
	s.inFlight.Add(1)
	defer s.inFlight.Add(-1)

	if message[0] != '[' || bytes.TrimSpace(message[1:])[0] == ']' {
		if response, due := s.answer(message, gone); due {
			return send(out, "", response, "\n")
		}
		return nil
	}
	batch, mark := json.NewDecoder(bytes.NewReader(message)), "["
	_, err := batch.Token()
	for err == nil && batch.More() {
		var request json.RawMessage
		if err := batch.Decode(&request); err != nil {
			return err
		}
		if response, due := s.answer(request, gone); due {
			err, mark = send(out, mark, response, ""), ","
		}
	}
	if err == nil && mark == "," {
		_, err = io.WriteString(out, "]\n")
	}
	return err
}

func (s *Server) answer(message json.RawMessage, gone func() bool) (response Response, due bool) {
	var req Request
	err := json.Unmarshal(message, &req)
	if !req.HasSoundID() {
		return failure(nil, CodeInvalidRequest, "id must be a number or a string"), true
	}
	if err != nil || req.Method == "" {
		return failure(req.ID, CodeInvalidRequest, `a request is an object with a "method" string`), true
	}
	if len(req.Params) > 0 && !bytes.ContainsAny(req.Params[:1], "{[n") {
		return failure(req.ID, CodeInvalidRequest, "params must be an object"), true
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
