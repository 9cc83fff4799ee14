package rpc

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
)

// DefaultDeadline is how long a call may go without the game making progress.
const DefaultDeadline = 30 * time.Second

// grace is how much longer than the deadline a game has to report a stall
// itself, and how long it has to show that its process is responsive.
const grace = 2 * time.Second

// Client talks to one game. Set its fields before the first call; after that
// any number of goroutines may use it, and their calls run side by side.
type Client struct {
	// Deadline bounds the wall time that a call may spend with no tick passing.
	Deadline time.Duration
	// Explain, if set, may replace the error for a game that has gone away with
	// one that knows how its process ended.
	Explain func(*Error) *Error
	// NoRecord leaves what the calls do out of the game's recording.
	NoRecord bool
	// Owner, if set, is the socket of the game's owner. With it, [Rewind] and its
	// kin also work on a game whose process has ended.
	Owner string

	socket atomic.Pointer[string]
	idle   chan *link
}

// link is a connection, which carries one call at a time.
type link struct {
	net.Conn
	lines *bufio.Reader
	calls int
}

// Dial connects to the game that listens on a Unix socket.
func Dial(socket string) (*Client, error) {
	c := newClient(socket)
	l, err := c.connect()
	if err != nil {
		return nil, Errorf(KindNoGame, "no game is listening on %s", socket)
	}
	c.idle <- l
	return c, nil
}

func newClient(socket string) *Client {
	c := &Client{Deadline: DefaultDeadline, idle: make(chan *link, 1)}
	c.socket.Store(&socket)
	return c
}

func (c *Client) connect() (*link, error) {
	conn, err := net.Dial("unix", *c.socket.Load())
	if err != nil {
		return nil, err
	}
	return &link{Conn: conn, lines: bufio.NewReader(conn)}, nil
}

// Close hangs up. The game keeps running.
func (c *Client) Close() error {
	select {
	case l := <-c.idle:
		return l.Close()
	default:
		return nil
	}
}

// Call runs a verb and returns its result. Every error is an [*Error].
// Cancelling ctx also makes the game stop running ticks for the call.
func Call[R any](ctx context.Context, c *Client, req Request[R]) (R, error) {
	var r R
	raw, err := c.Do(ctx, req)
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(raw, &r); err != nil {
		return r, Errorf(KindMismatch, "the game's answer makes no sense: %v", err)
	}
	return r, nil
}

// Do is [Call] for a verb that is known only at run time. params is any of
// this package's parameter structs.
func (c *Client) Do(ctx context.Context, params Params) (json.RawMessage, error) {
	if catalog.Of(params).ForOwner {
		return c.askOwner(ctx, params)
	}
	return c.send(ctx, params)
}

func (c *Client) send(ctx context.Context, params catalog.Params) (json.RawMessage, error) {
	verb := catalog.Of(params)
	members, err := verb.Encode(params)
	if err != nil {
		return nil, AsError(err, KindUsage)
	}
	members["deadline"] = strconv.AppendQuote(nil, c.Deadline.String())
	if _, ok := params.(Mouse); ok {
		members["exact"] = json.RawMessage("true") // For us, 0,0 is the corner.
	}
	if c.NoRecord {
		members["no_record"] = json.RawMessage("true")
	}
	response, failure := c.request(ctx, verb.Name, members)
	if failure == nil && response.Error != nil && strings.Contains(response.Error.Message, `no field "no_record"`) {
		delete(members, "no_record") // The game is of a release that records nothing.
		response, failure = c.request(ctx, verb.Name, members)
	}
	if failure == nil && response.Error != nil {
		failure = c.fromWire(ctx, response.Error)
	}
	if failure == nil {
		return response.Result, nil
	}
	if failure.Kind == KindExited && c.Explain != nil {
		failure = c.Explain(failure)
	}
	return nil, failure
}

func (c *Client) request(ctx context.Context, method string, members map[string]json.RawMessage) (wire.Response, *Error) {
	encoded, err := json.Marshal(members)
	if err != nil {
		return wire.Response{}, AsError(err, KindUsage)
	}
	return c.roundTrip(ctx, wire.Request{Method: method, Params: encoded})
}

func (c *Client) roundTrip(ctx context.Context, req wire.Request) (wire.Response, *Error) {
	var l *link
	var err error
	select {
	case l = <-c.idle:
	default:
		if l, err = c.connect(); err != nil {
			return wire.Response{}, Errorf(KindExited, "the game is no longer running")
		}
	}

	stop := context.AfterFunc(ctx, func() { _ = l.Close() })
	// The game enforces the deadline, as only it can see ticks pass. What is
	// left to check here is that its process is still there to do so.
	response, err := l.exchange(req, c.Deadline+grace, c.responsive)
	if err == nil && endsGame(req.Method, response) {
		err = l.awaitHangUp(c.Deadline + grace)
	}
	if stop() && err == nil {
		select {
		case c.idle <- l:
			return response, nil
		default:
		}
	}
	_ = l.Close()
	switch {
	case err == nil:
		return response, nil
	case ctx.Err() != nil:
		return response, Errorf(KindInterrupted, "interrupted")
	case errors.Is(err, os.ErrDeadlineExceeded):
		return response, Errorf(KindStalled, "the game's process has not answered for %v; it may be stopped or in a debugger", c.Deadline)
	case errors.Is(err, errNotRPC):
		return response, Errorf(KindNoGame, "what listens on %s is not an ebipilot game", *c.socket.Load())
	}
	return response, Errorf(KindExited, "the game ended before it answered")
}

var errNotRPC = errors.New("the reply is not JSON-RPC")

// exchange sends req and reads its reply. Each time that patience runs out, it
// asks keepWaiting whether to go on.
func (l *link) exchange(req wire.Request, patience time.Duration, keepWaiting func() bool) (wire.Response, error) {
	var response wire.Response
	l.calls++
	req.JSONRPC, req.ID = wire.Version, strconv.AppendInt(nil, int64(l.calls), 10)
	if err := l.SetDeadline(realtime.Now().Add(patience)); err != nil {
		return response, err
	}
	if err := json.NewEncoder(l).Encode(req); err != nil {
		return response, err
	}
	var line []byte
	for {
		part, err := l.lines.ReadBytes('\n')
		line = append(line, part...)
		if err == nil {
			break
		}
		if !errors.Is(err, os.ErrDeadlineExceeded) || !keepWaiting() {
			return response, err
		}
		if err := l.SetDeadline(realtime.Now().Add(patience)); err != nil {
			return response, err
		}
	}
	if json.Unmarshal(line, &response) != nil || response.Result == nil && response.Error == nil {
		return response, errNotRPC
	}
	return response, nil
}

func endsGame(method string, r wire.Response) bool {
	var window WindowResult
	return r.Error == nil && (method == "exit" || method == "window" && json.Unmarshal(r.Result, &window) == nil && window.Exited)
}

// awaitHangUp returns when the game's process has ended, which closes l.
func (l *link) awaitHangUp(patience time.Duration) error {
	if err := l.SetDeadline(realtime.Now().Add(patience)); err != nil {
		return err
	}
	if _, err := io.Copy(io.Discard, l.lines); errors.Is(err, os.ErrDeadlineExceeded) {
		return err
	}
	return nil
}

func (c *Client) responsive() bool {
	l, err := c.connect()
	if err != nil {
		return false
	}
	defer func() { _ = l.Close() }()
	_, err = l.exchange(wire.Request{Method: "version"}, grace, func() bool { return false })
	return err == nil
}

// fromWire converts a game's error. A request that passed this release's
// checks and that the game cannot make sense of means that they differ.
func (c *Client) fromWire(ctx context.Context, w *wire.Error) *Error {
	e := &Error{Kind: KindRefused}
	_ = json.Unmarshal(w.Data, e) // A protocol error has no data.
	e.Message = w.Message
	if w.Code != wire.CodeMethodNotFound && w.Code != wire.CodeInvalidParams {
		return e
	}
	var game VersionResult
	response, failure := c.roundTrip(ctx, wire.Request{Method: "version"})
	if failure == nil && json.Unmarshal(response.Result, &game) == nil && game.Version != protocol.Release {
		return Errorf(KindMismatch, "%s; the game has ebipilot %s and this is %s, so rebuild it with this release",
			w.Message, game.Version, protocol.Release)
	}
	return e
}
