package rpc

import (
	"context"
	"encoding/json"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// askOwner runs a verb that the game's owner answers, since the game may not
// outlive it. The client then follows the game to its new socket.
func (c *Client) askOwner(ctx context.Context, params catalog.Params) (json.RawMessage, error) {
	socket, err := c.ownerSocket(ctx)
	if err != nil {
		return nil, err
	}
	if socket == "" || c.pool.isClosed() {
		// The game says why it has no owner, or the client that it is closed.
		return c.send(ctx, params)
	}
	owner := &Client{Deadline: c.Deadline, pool: newPool()}
	owner.pool.moveTo(socket)
	defer owner.pool.close()
	stopWatching := context.AfterFunc(c.pool.closed, owner.pool.close)
	defer stopWatching()

	result, err := owner.send(ctx, params)
	// A rewind that has failed its check has moved the game as well.
	c.follow(ctx, owner)
	return result, err
}

func (c *Client) ownerSocket(ctx context.Context) (string, error) {
	if c.Owner != "" {
		return c.Owner, nil
	}
	status, err := Call(ctx, c, Status{})
	return status.OwnerSocket, err
}

// follow moves the client to where the owner says that the game is. If the owner does not
// say, the next call will find that the game is gone.
func (c *Client) follow(ctx context.Context, owner *Client) {
	raw, err := owner.send(ctx, catalog.Where{})
	var where catalog.WhereResult
	if err == nil && json.Unmarshal(raw, &where) == nil {
		c.pool.moveTo(where.Socket)
	}
}
