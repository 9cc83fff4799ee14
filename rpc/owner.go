package rpc

import (
	"context"
	"encoding/json"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// askOwner runs a verb that the game's owner answers, since the game may not
// outlive it. The client then follows the game to its new socket.
func (c *Client) askOwner(ctx context.Context, params catalog.Params) (json.RawMessage, error) {
	socket := c.Owner
	if socket == "" {
		status, err := Call(ctx, c, Status{})
		if err != nil {
			return nil, err
		}
		if socket = status.OwnerSocket; socket == "" {
			return c.send(ctx, params) // The game says why it has none.
		}
	}
	owner := newClient(socket)
	owner.Deadline = c.Deadline
	defer func() { _ = owner.Close() }()
	result, err := owner.send(ctx, params)

	// A rewind that has failed its check has moved the game as well.
	var where catalog.WhereResult
	if raw, err := owner.send(ctx, catalog.Where{}); err == nil && json.Unmarshal(raw, &where) == nil {
		c.socket.Store(&where.Socket)
		_ = c.Close()
	}
	return result, err
}
