package rpc

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"strconv"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/transport"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
)

var errNotRPC = errors.New("the reply is not JSON-RPC")

// connection carries one call at a time.
type connection struct {
	net.Conn
	socket string
	lines  *bufio.Reader
	lastID int64
}

func connect(socket string) (*connection, error) {
	conn, err := transport.Dial(socket)
	if err != nil {
		return nil, err
	}
	return &connection{Conn: conn, socket: socket, lines: bufio.NewReader(conn)}, nil
}

// exchange sends a request and reads its reply. Each time that timeout runs out, it
// asks keepWaiting whether to go on.
func (c *connection) exchange(req wire.Request, timeout time.Duration, keepWaiting func() bool) (wire.Response, error) {
	c.lastID++
	req.JSONRPC = wire.Version
	req.ID = strconv.AppendInt(nil, c.lastID, 10)
	if err := c.setTimeout(timeout); err != nil {
		return wire.Response{}, err
	}
	if err := json.NewEncoder(c).Encode(req); err != nil {
		return wire.Response{}, err
	}
	line, err := c.readLine(timeout, keepWaiting)
	if err != nil {
		return wire.Response{}, err
	}
	var response wire.Response
	if err := json.Unmarshal(line, &response); err != nil {
		return wire.Response{}, errNotRPC
	}
	if response.Result == nil && response.Error == nil {
		return wire.Response{}, errNotRPC
	}
	return response, nil
}

func (c *connection) readLine(timeout time.Duration, keepWaiting func() bool) ([]byte, error) {
	var line []byte
	for {
		part, err := c.lines.ReadBytes('\n')
		line = append(line, part...)
		if err == nil {
			return line, nil
		}
		if !errors.Is(err, os.ErrDeadlineExceeded) || !keepWaiting() {
			return nil, err
		}
		if err := c.setTimeout(timeout); err != nil {
			return nil, err
		}
	}
}

// awaitHangUp returns when the game's process has ended, which closes the connection.
func (c *connection) awaitHangUp(timeout time.Duration) error {
	if err := c.setTimeout(timeout); err != nil {
		return err
	}
	if _, err := io.Copy(io.Discard, c.lines); errors.Is(err, os.ErrDeadlineExceeded) {
		return err
	}
	return nil
}

func (c *connection) setTimeout(timeout time.Duration) error {
	return c.SetDeadline(realtime.Now().Add(timeout))
}
