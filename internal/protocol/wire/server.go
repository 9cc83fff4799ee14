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

const (
	// acceptRetryDelay is how long Serve waits after it fails to accept a connection.
	acceptRetryDelay = 50 * time.Millisecond
	// drainInterval is how often Drain looks for replies that are still due.
	drainInterval = 200 * time.Microsecond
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
	// Handle answers one call. It runs on the connection's goroutine, so several calls of
	// it may be under way at once.
	Handle func(Call) (json.RawMessage, *Error)

	// inFlight counts the messages that have been read and not yet answered.
	inFlight atomic.Int64
}

// Serve accepts connections until the listener is closed. Connections that it has
// accepted stay open until their clients close them.
func (s *Server) Serve(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			// The process is most likely out of file descriptors, which may pass.
			<-realtime.NewTimer(acceptRetryDelay).C
		default:
			go s.serveConn(conn)
		}
	}
}

// Drain waits, for no longer than timeout, until every reply that is due has been written.
// Any goroutine may call it.
func (s *Server) Drain(timeout time.Duration) {
	realtime.Poll(timeout, drainInterval, func() bool { return s.inFlight.Load() == 0 })
}

// serveConn answers messages until the connection ends or a reply cannot be written.
func (s *Server) serveConn(conn net.Conn) {
	defer func() { _ = conn.Close() }()
	in := newReader(conn)
	for {
		if err := s.serveMessage(conn, in); err != nil {
			return
		}
	}
}

// serveMessage reads one request or batch, and answers it.
func (s *Server) serveMessage(conn net.Conn, in *reader) error {
	message, bad, err := in.next()
	if err != nil {
		return err
	}
	if bad != nil {
		return send(conn, "", Response{JSONRPC: Version, Error: bad}, "\n")
	}

	s.inFlight.Add(1)
	defer s.inFlight.Add(-1)
	if isBatch(message) {
		return s.serveBatch(conn, message)
	}
	response, due := s.answer(conn, message)
	if !due {
		return nil
	}
	return send(conn, "", response, "\n")
}

// isBatch reports whether a valid JSON value is a list that has an item. JSON-RPC takes an
// empty list for one invalid request.
func isBatch(message json.RawMessage) bool {
	if message[0] != '[' {
		return false
	}
	items := bytes.TrimSpace(message[1:])
	return items[0] != ']'
}

// serveBatch answers a list of requests with a list of responses, or with nothing if all
// are notifications. It writes each response as soon as it has it, so that a batch takes no
// more memory than its longest response.
func (s *Server) serveBatch(conn net.Conn, batch json.RawMessage) error {
	requests := json.NewDecoder(bytes.NewReader(batch))
	// The first token is the opening bracket.
	if _, err := requests.Token(); err != nil {
		return err
	}
	listBegun := false
	for requests.More() {
		var request json.RawMessage
		if err := requests.Decode(&request); err != nil {
			return err
		}
		response, due := s.answer(conn, request)
		if !due {
			continue
		}
		prefix := "["
		if listBegun {
			prefix = ","
		}
		if err := send(conn, prefix, response, ""); err != nil {
			return err
		}
		listBegun = true
	}
	if !listBegun {
		return nil
	}
	_, err := io.WriteString(conn, "]\n")
	return err
}

// answer runs one request. due is false for a valid notification, which gets no response.
func (s *Server) answer(conn net.Conn, message json.RawMessage) (response Response, due bool) {
	var request Request
	err := json.Unmarshal(message, &request)
	switch {
	case !request.HasValidID():
		return invalidRequest(nil, "id must be a number or a string"), true
	case err != nil || request.Method == "":
		return invalidRequest(request.ID, `a request is an object with a "method" string`), true
	case !request.hasValidParams():
		return invalidRequest(request.ID, "params must be an object"), true
	case request.JSONRPC != Version && request.JSONRPC != "":
		return invalidRequest(request.ID, `jsonrpc must be "2.0"`), true
	}
	response = Response{JSONRPC: Version, ID: request.ID}
	response.Result, response.Error = s.HandleSafely(Call{
		Method: request.Method,
		Params: request.Params,
		Gone:   func() bool { return hasHungUp(conn) },
	})
	return response, request.ID != nil
}

// HandleSafely calls Handle and turns a panic into an error, because no request may take
// the game down.
func (s *Server) HandleSafely(call Call) (result json.RawMessage, failure *Error) {
	defer func() {
		if value := recover(); value != nil {
			message := fmt.Sprintf("ebipilot failed on %s: %v", call.Method, value)
			failure = &Error{Code: CodeInternal, Message: message}
		}
	}()
	return s.Handle(call)
}

// hasHungUp tries an empty write, which sends nothing but fails once the peer has closed
// the connection.
func hasHungUp(conn net.Conn) bool {
	_, err := conn.Write(nil)
	return err != nil
}

// send writes a response, with the punctuation around it, in one write.
func send(out io.Writer, prefix string, response Response, suffix string) error {
	encoded, err := words.JSON(response)
	if err != nil {
		return err
	}
	_, err = out.Write(slices.Concat([]byte(prefix), encoded, []byte(suffix)))
	return err
}

func invalidRequest(id json.RawMessage, message string) Response {
	return Response{JSONRPC: Version, ID: id, Error: &Error{Code: CodeInvalidRequest, Message: message}}
}
