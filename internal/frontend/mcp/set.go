package mcp

import (
	"encoding/json"

	"github.com/ebipilot/ebipilot/rpc"
)

// set also takes a value as a string of JSON, such as "3" for 3. Claude Code and Codex send
// every value in that way, since its schema has no type. A place that takes a string gets the string.
func (c *call) set() error {
	params, _ := c.args.params.(rpc.Set)
	err := c.do(params)
	if err == nil || rpc.AsError(err, rpc.KindRefused).Kind != rpc.KindRefused {
		return err
	}
	var text string
	if json.Unmarshal(params.Value, &text) != nil || !json.Valid([]byte(text)) {
		return err
	}
	params.Value = json.RawMessage(text)
	return c.do(params)
}
