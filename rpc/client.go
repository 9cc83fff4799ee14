package rpc

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"strconv"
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
	// Owner, if set, is the socket of the game's owner. With it, [Rewind], [Restart]
	// and [Reload] also work on a game whose process has ended.
	Owner string

	pool *pool
}

// Dial connects to the game that listens on a Unix socket.
func Dial(socket string) (*Client, error) {
	c := &Client{Deadline: DefaultDeadline, pool: newPool()}
	c.pool.moveTo(socket)
	conn, err := c.pool.take()
	if err != nil {
		return nil, Errorf(KindNoGame, "no game is listening on %s", socket)
	}
	c.pool.release(conn)
	return c, nil
}

// Close hangs up for good: calls that are under way fail, and so does every later one.
// The game keeps running. Closing twice is harmless.
func (c *Client) Close() error {
	if c.pool != nil {
		c.pool.close()
	}
	return nil
}

// Call runs a verb and returns its result. Every error is an [*Error].
// Cancelling ctx also makes the game stop running ticks for the call.
func Call[R any](ctx context.Context, c *Client, req Request[R]) (R, error) {
	var result R
	raw, err := c.Do(ctx, req)
	if err != nil {
		return result, err
	}
	if err := json.Unmarshal(raw, &result); err != nil {
		return result, Errorf(KindMismatch, "the game's answer makes no sense: %v", err)
	}
	return result, nil
}

// Do is [Call] for a verb that is known only at run time. params is any of
// this package's parameter structs.
func (c *Client) Do(ctx context.Context, params Params) (json.RawMessage, error) {
	if catalog.IsForOwner(params) {
		return c.askOwner(ctx, params)
	}
	return c.send(ctx, params)
}

// send runs a verb on whatever listens on the client's socket.
func (c *Client) send(ctx context.Context, params catalog.Params) (json.RawMessage, error) {
	verb := catalog.Of(params)
	members, err := verb.Encode(params)
	if err != nil {
		return nil, AsError(err, KindUsage)
	}
	members["deadline"] = strconv.AppendQuote(nil, c.Deadline.String())
	if _, ok := params.(Mouse); ok {
		// Without this, the game takes 0,0 to mean "leave the cursor", as autoebiten's client does.
		members["exact"] = json.RawMessage("true")
	}
	if c.NoRecord {
		members["no_record"] = json.RawMessage("true")
	}
	response, failure := c.request(ctx, verb.Name, members)
	if c.NoRecord && response.Error != nil && response.Error.Code == wire.CodeInvalidParams {
		// The game may be of a release that records nothing. It has not acted on the call.
		delete(members, "no_record")
		response, failure = c.request(ctx, verb.Name, members)
	}
	if failure == nil && response.Error != nil {
		failure = c.fromWire(ctx, response.Error)
	}
	if failure == nil {
		return response.Result, nil
	}
	if failure.Kind == KindExited && c.Explain != nil {
		return nil, c.Explain(failure)
	}
	return nil, failure
}

func (c *Client) request(
	ctx context.Context, method string, members map[string]json.RawMessage,
) (wire.Response, *Error) {
	encoded, err := json.Marshal(members)
	if err != nil {
		return wire.Response{}, AsError(err, KindUsage)
	}
	return c.roundTrip(ctx, wire.Request{Method: method, Params: encoded})
}

func (c *Client) roundTrip(ctx context.Context, req wire.Request) (wire.Response, *Error) {
	if ctx.Err() != nil {
		return wire.Response{}, interrupted(ctx)
	}
	conn, err := c.pool.take()
	if errors.Is(err, errClosed) {
		return wire.Response{}, Errorf(KindUsage, "the client is closed")
	}
	if err != nil {
		return wire.Response{}, Errorf(KindExited, "the game is no longer running")
	}

	stopWatching := context.AfterFunc(ctx, func() { c.pool.discard(conn) })
	// The game enforces the deadline, as only it can see ticks pass. What is
	// left to check here is that its process is still there to do so.
	response, err := conn.exchange(req, c.Deadline+grace, c.isResponsive)
	if err == nil && endsGame(req.Method, response) {
		err = conn.awaitHangUp(c.Deadline + grace)
	}
	if stopWatching() && err == nil {
		c.pool.release(conn)
	} else {
		c.pool.discard(conn)
	}
	if err != nil {
		return wire.Response{}, c.transportError(ctx, err)
	}
	return response, nil
}

func interrupted(ctx context.Context) *Error {
	return Errorf(KindInterrupted, "%s", realtime.Interruption(ctx))
}

// transportError explains why a call got no reply.
func (c *Client) transportError(ctx context.Context, err error) *Error {
	switch {
	case ctx.Err() != nil:
		return interrupted(ctx)
	case c.pool.isClosed():
		return Errorf(KindInterrupted, "the client was closed during the call")
	case errors.Is(err, os.ErrDeadlineExceeded):
		e := Errorf(KindStalled, "the game's process has not answered for %v; it may be stopped or in a debugger", c.Deadline)
		e.Cause = &Cause{Kind: CauseStall}
		return e
	case errors.Is(err, errNotRPC):
		return Errorf(KindNoGame, "what listens on %s is not an ebipilot game", c.pool.address())
	default:
		return Errorf(KindExited, "the game ended before it answered")
	}
}

// endsGame reports whether a reply says that the game's process is about to end.
func endsGame(method string, response wire.Response) bool {
	if response.Error != nil {
		return false
	}
	if method == "window" {
		var window WindowResult
		return json.Unmarshal(response.Result, &window) == nil && window.Exited
	}
	return method == "exit"
}

// isResponsive reports whether the game's process answers on another connection.
func (c *Client) isResponsive() bool {
	conn, err := c.pool.take()
	if err != nil {
		return false
	}
	defer c.pool.discard(conn)
	_, err = conn.exchange(wire.Request{Method: "version"}, grace, func() bool { return false })
	return err == nil
}

// fromWire converts a game's error. If the game cannot make sense of a request that
// has passed this release's checks, the two may be of different releases.
func (c *Client) fromWire(ctx context.Context, wireErr *wire.Error) *Error {
	e := &Error{Kind: KindRefused}
	_ = json.Unmarshal(wireErr.Data, e) // A protocol error has no data.
	e.Message = wireErr.Message
	if wireErr.Code != wire.CodeMethodNotFound && wireErr.Code != wire.CodeInvalidParams {
		return e
	}
	response, failure := c.roundTrip(ctx, wire.Request{Method: "version"})
	var game VersionResult
	if failure != nil || json.Unmarshal(response.Result, &game) != nil || game.Version == protocol.Release {
		return e
	}
	return Errorf(KindMismatch, "%s; the game has ebipilot %s and this is %s, so rebuild it with this release",
		wireErr.Message, game.Version, protocol.Release)
}
