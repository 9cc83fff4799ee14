package mcp

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// paging says which list in a verb's result is shown a page at a time.
type paging struct {
	list string
	// fromEnd shows the last page, unless an offset is given.
	fromEnd bool
}

// apply gives a tool the field offset.
func (p paging) apply(t *tool) {
	t.own = []field{newField("offset", "integer", "the first to show, from 0")}
	t.run = p.run
}

// run answers with as much of the list as fits.
func (p paging) run(c *call) error {
	offset := take(&c.args, "offset", -1)
	if c.args.err != nil {
		return c.args.err
	}
	params := c.args.params
	result, err := c.game.Perform(c.ctx, params)
	if err != nil {
		return err
	}
	var members map[string]json.RawMessage
	var items []json.RawMessage
	if json.Unmarshal(result, &members) != nil || json.Unmarshal(members[p.list], &items) != nil {
		return c.reply.addResult(params, result, "")
	}
	from := min(max(offset, 0), len(items))
	if p.fromEnd && offset < 0 {
		backward := slices.Clone(items)
		slices.Reverse(backward)
		from = len(items) - fitting(backward, pageBudget)
	}
	count := fitting(items[from:], pageBudget)
	members[p.list] = words.JSONOrNil(items[from : from+count])
	const more = "it is one long item; a shell command shows it whole"
	if err := c.reply.addResult(params, words.JSONOrNil(members), more); err != nil {
		return err
	}
	if count < len(items) {
		c.reply.cut(fmt.Sprintf("%d of %d are shown, from offset %d; give another offset for others",
			count, len(items), from))
	}
	return nil
}
