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
	// MaxValues is how many JSON values a request or batch may have, which bounds the memory
	// that decoding it takes. Ordinary requests reach MaxRequest first.
	MaxValues = 2_000_000
)

const (
	// nextLineTimeout is how long to wait for the next line of a value that is not complete.
	// A value may span lines, so only silence shows that a line lacks its closing bracket.
	nextLineTimeout = 2 * time.Second
	// skipTimeout is how long to wait for the rest of a bad line. A request needs no
	// newline, so only silence shows that a bad one is over.
	skipTimeout = 50 * time.Millisecond
	// noTimeout waits for ever.
	noTimeout time.Duration = 0
)

// longLine is the size from which a line may be sent in several writes. On a busy machine those can be
// further apart than skipTimeout, and the rest of the line would be answered as another request.
const longLine = 4096

// jsonSpace has the characters that JSON allows between values.
const jsonSpace = " \t\r\n"

var errTooLong = fmt.Errorf("the request is over the limit of %d MiB", MaxRequest>>20)

// reader splits a connection into JSON values, and finds the next one after a bad one.
// Only the connection's goroutine may use it.
type reader struct {
	conn net.Conn
	in   *bufio.Reader
	// decoder reads through this reader's Read. It cannot go on after an error, so it is
	// then replaced.
	decoder *json.Decoder
	// unread is what a replaced decoder had read and not used. It is read before the connection.
	unread []byte

	// valueSize is how many bytes of the current value have been read.
	valueSize int
	// valueBegun is set once more than white space has been read for the current value.
	valueBegun bool
	// lineEnded is set if the last byte read from the connection was a newline.
	lineEnded bool
}

func newReader(conn net.Conn) *reader {
	r := &reader{conn: conn, in: bufio.NewReader(conn)}
	r.resetDecoder()
	return r
}

func (r *reader) resetDecoder() { r.decoder = json.NewDecoder(r) }

// next returns the next value. If what came instead is not one, bad is the error to answer
// with, and next may be called again. err is set once the connection has no more.
func (r *reader) next() (value json.RawMessage, bad *Error, err error) {
	r.valueSize = len(r.buffered())
	r.valueBegun = r.valueSize > 0

	if err := r.decoder.Decode(&value); err != nil {
		bad := r.resync(err)
		if bad == nil {
			return nil, nil, err
		}
		return nil, bad, nil
	}
	if bad := checkValue(value); bad != nil {
		return nil, bad, nil
	}
	return value, nil, nil
}

// resync moves past the input on which the decoder failed with err, and returns the error to
// answer with. It returns nil if err is about the connection rather than the input.
func (r *reader) resync(err error) *Error {
	var syntax *json.SyntaxError
	switch {
	case errors.As(err, &syntax):
		r.skipSyntaxError()
		return &Error{Code: CodeParse, Message: "not JSON: " + err.Error()}
	case errors.Is(err, errTooLong):
		r.skipLine()
		return &Error{Code: CodeInvalidRequest, Message: err.Error()}
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, os.ErrDeadlineExceeded):
		r.resetDecoder()
		return &Error{Code: CodeParse, Message: "not JSON: it ends inside a value; a bracket is not closed"}
	}
	return nil
}

// skipSyntaxError drops a value that has a syntax error on the last line read. If the value
// began on an earlier line, the last line may start a good value, so it is read again.
func (r *reader) skipSyntaxError() {
	text := r.buffered()
	// The last byte may be the newline that ends the last line.
	newline := bytes.LastIndexByte(text[:len(text)-1], '\n')
	if newline < 0 {
		r.skipLine()
		return
	}
	r.unread = text[newline+1:]
	r.resetDecoder()
}

// skipLine drops the value being read, and what is left of its line.
func (r *reader) skipLine() {
	r.unread = nil
	timeout := skipTimeout
	if r.valueSize > longLine {
		timeout = nextLineTimeout
	}
	for !r.lineEnded {
		if _, err := r.readLine(MaxRequest, timeout); err != nil {
			break
		}
	}
	r.resetDecoder()
}

// buffered returns what the decoder has read and not used, without leading white space.
func (r *reader) buffered() []byte {
	text, _ := io.ReadAll(r.decoder.Buffered()) // Reading from memory cannot fail.
	return bytes.TrimLeft(text, jsonSpace)
}

// Read feeds the decoder. It gives no more than a line at a time, so that dropping a bad
// value loses nothing that follows it.
func (r *reader) Read(p []byte) (int, error) {
	if r.valueSize > MaxRequest {
		return 0, errTooLong
	}
	timeout := noTimeout
	if r.valueBegun && r.lineEnded {
		timeout = nextLineTimeout
	}
	limit := min(len(p), MaxRequest+1-r.valueSize)
	part, err := r.readLine(limit, timeout)
	r.valueSize += len(part)
	if !r.valueBegun {
		r.valueBegun = len(bytes.TrimLeft(part, jsonSpace)) > 0
	}
	n := copy(p, part)
	return n, err
}

// readLine returns up to limit bytes of the current line. It waits for the first of them
// only, and for no longer than timeout. The bytes are valid until the next call.
func (r *reader) readLine(limit int, timeout time.Duration) ([]byte, error) {
	if n := min(limit, len(r.unread)); n > 0 {
		part := r.unread[:n]
		r.unread = r.unread[n:]
		return part, nil
	}
	if err := r.waitForInput(timeout); err != nil {
		return nil, err
	}
	part, _ := r.in.Peek(min(limit, r.in.Buffered())) // Peeking at what is buffered cannot fail.
	if i := bytes.IndexByte(part, '\n'); i >= 0 {
		part = part[:i+1]
	}
	r.lineEnded = part[len(part)-1] == '\n'
	_, err := r.in.Discard(len(part))
	return part, err
}

// waitForInput returns once r.in has a byte in its buffer.
func (r *reader) waitForInput(timeout time.Duration) error {
	if timeout != noTimeout && r.in.Buffered() == 0 {
		// This fails only on a closed connection, and then the read below fails too.
		_ = r.conn.SetReadDeadline(realtime.Now().Add(timeout))
		defer func() { _ = r.conn.SetReadDeadline(time.Time{}) }()
	}
	_, err := r.in.Peek(1)
	return err
}

// checkValue refuses a value that the decoder accepts but the server does not.
func checkValue(value json.RawMessage) *Error {
	if !utf8.Valid(value) {
		return &Error{Code: CodeParse, Message: "not JSON: it is not UTF-8"}
	}
	// Each value takes at least a byte, so a short request need not be counted.
	if len(value) > MaxValues && countValues(value) > MaxValues {
		message := fmt.Sprintf("the request has more than the limit of %d million values", MaxValues/1_000_000)
		return &Error{Code: CodeInvalidRequest, Message: message}
	}
	return nil
}

// countValues counts the values nested in valid JSON. An empty list or object counts twice.
func countValues(valid []byte) int {
	count := 0
	inString := false
	for i := 0; i < len(valid); i++ {
		switch valid[i] {
		case '\\':
			i++ // The escaped character cannot end the string.
		case '"':
			inString = !inString
		case ',', '[', '{':
			if !inString {
				count++
			}
		}
	}
	return count
}
