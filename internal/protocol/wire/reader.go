package wire

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"time"
	"unicode/utf8"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

const (
	// MaxRequest is the size in bytes of the largest request or batch.
	MaxRequest = 16 << 20
	// MaxValues bounds the memory that decoding one takes. Ordinary requests reach MaxRequest first.
	MaxValues = 2_000_000
)

const (
	// A value may span lines, so a line that lacks a bracket is known to be bad only once nothing has followed it for linePatience.
	linePatience = 2 * time.Second
	// Requests need no newline, so a bad one is also over once nothing has followed it for skipPatience.
	skipPatience = 50 * time.Millisecond
)

var errTooLong = fmt.Errorf("the request is over the limit of %d MiB", MaxRequest>>20)

// reader splits a connection into JSON values, and finds the next one after a bad one.
type reader struct {
	conn    net.Conn
	in      *bufio.Reader
	decoder *json.Decoder
	// again is read before the connection.
	again []byte

	// These are of the value being read.
	size  int
	begun bool
	// lineEnded is set if the last byte read was a newline.
	lineEnded bool
}

func newReader(conn net.Conn) *reader {
	r := &reader{conn: conn, in: bufio.NewReader(conn)}
	r.decoder = json.NewDecoder(r)
	return r
}

// next returns a value, or why what came is none. err is set once there is no more.
func (r *reader) next() (value json.RawMessage, bad *Error, err error) {
	left := r.buffered()
	r.size, r.begun = len(left), len(left) > 0

	var syntax *json.SyntaxError
	switch err := r.decoder.Decode(&value); {
	case err == nil && !utf8.Valid(value):
		return nil, &Error{Code: CodeParse, Message: "not JSON: it is not UTF-8"}, nil
	case err == nil && len(value) > MaxValues && countValues(value) > MaxValues:
		return nil, &Error{Code: CodeInvalidRequest, Message: fmt.Sprintf("the request has more than the limit of %d million values", MaxValues/1_000_000)}, nil
	case err == nil:
		return value, nil, nil
	case errors.As(err, &syntax):
		// The fault is on the last line read. Unless the value began there, that may be the start of a good one.
		text := r.buffered()
		if i := bytes.LastIndexByte(text[:len(text)-1], '\n'); i >= 0 {
			r.decoder, r.again = json.NewDecoder(r), text[i+1:]
		} else {
			r.skipLine()
		}
		return nil, &Error{Code: CodeParse, Message: "not JSON: " + err.Error()}, nil
	case errors.Is(err, errTooLong):
		r.skipLine()
		return nil, &Error{Code: CodeInvalidRequest, Message: err.Error()}, nil
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, os.ErrDeadlineExceeded):
		r.decoder = json.NewDecoder(r)
		return nil, &Error{Code: CodeParse, Message: "not JSON: it ends inside a value; a bracket is not closed"}, nil
	default:
		return nil, nil, err
	}
}

// countValues is exact but for empty lists and objects, which count twice.
func countValues(valid []byte) (n int) {
	for i, quoted := 0, false; i < len(valid); i++ {
		switch c := valid[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == ',' || c == '[' || c == '{'):
			n++
		}
	}
	return n
}

// buffered returns what the decoder has read and not used, from its first byte that is no space.
func (r *reader) buffered() []byte {
	text, _ := io.ReadAll(r.decoder.Buffered()) // It is in memory.
	return bytes.TrimLeft(text, " \t\r\n")
}

// Read gives the decoder no more than a line at a time, so that a fault loses nothing that follows.
func (r *reader) Read(p []byte) (int, error) {
	if r.size > MaxRequest {
		return 0, errTooLong
	}
	var patience time.Duration
	if r.begun && r.lineEnded {
		patience = linePatience
	}
	part, err := r.take(min(len(p), MaxRequest+1-r.size), patience)
	r.size, r.begun = r.size+len(part), r.begun || len(bytes.TrimLeft(part, " \t\r\n")) > 0
	return copy(p, part), err
}

// take returns up to limit bytes of the current line. With no patience, it waits for ever.
func (r *reader) take(limit int, patience time.Duration) ([]byte, error) {
	if part := r.again[:min(limit, len(r.again))]; len(part) > 0 {
		r.again = r.again[len(part):]
		return part, nil
	}
	if patience > 0 && r.in.Buffered() == 0 {
		_ = r.conn.SetReadDeadline(realtime.Now().Add(patience)) // On a closed connection, so does the read fail.
		defer func() { _ = r.conn.SetReadDeadline(time.Time{}) }()
	}
	if _, err := r.in.Peek(1); err != nil {
		return nil, err
	}
	part, _ := r.in.Peek(min(limit, r.in.Buffered()))
	if i := bytes.IndexByte(part, '\n'); i >= 0 {
		part = part[:i+1]
	}
	r.lineEnded = part[len(part)-1] == '\n'
	_, err := r.in.Discard(len(part))
	return part, err
}

// skipLine drops the value being read, and what is left of its line.
func (r *reader) skipLine() {
	r.again = nil
	for err := error(nil); err == nil && !r.lineEnded; {
		_, err = r.take(MaxRequest, skipPatience)
	}
	r.decoder = json.NewDecoder(r)
}
