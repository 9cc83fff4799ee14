package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// call is one use of a tool.
type call struct {
	*session
	reply
	ctx      context.Context
	tool     tool
	progress *progress

	// params are the verb's, and given has the tool's own fields.
	params catalog.Params
	given  map[string]json.RawMessage
	until  *rpc.Wait
	sight  sight
	game   *instance
	// borrowed is set if the game is this call's alone.
	borrowed bool
}

// answer runs a tool. Whatever goes wrong is in the result, where the agent sees it.
func (s *session) answer(ctx context.Context, t tool, req *sdk.CallToolRequest) *sdk.CallToolResult {
	c := &call{session: s, ctx: ctx, tool: t, progress: startProgress(ctx, req), given: map[string]json.RawMessage{}}
	defer c.progress.stop()
	err := c.read(req.Params.Arguments)
	if err == nil {
		err = c.perform()
	}
	if c.borrowed {
		defer s.drop(c.game)
	} else if c.game != nil {
		c.set("instance", c.game.name)
	}
	// The client ignores the answer to a call that it has cancelled.
	if ctx.Err() == nil {
		c.addNotices(c.notices(err))
	}
	return c.result(err)
}

// read checks all of the arguments, before anything is done.
func (c *call) read(arguments json.RawMessage) error {
	members, err := catalog.Members(arguments)
	if err != nil {
		return rpc.AsError(err, rpc.KindUsage)
	}
	var known []string
	for _, f := range c.tool.fields() {
		known = append(known, f.name)
	}
	var verbs []catalog.Member
	for _, m := range members {
		switch {
		case !slices.Contains(known, m.Name):
			return rpc.Errorf(rpc.KindUsage, "%s has no field %q%s", c.tool.name, m.Name, words.HintOrList(m.Name, known))
		case c.tool.verb != nil && slices.ContainsFunc(c.tool.verb.Fields, func(f catalog.Field) bool { return f.Name == m.Name }):
			verbs = append(verbs, m)
		case string(m.Value) != "null":
			c.given[m.Name] = m.Value
		}
	}
	if c.tool.verb != nil {
		if c.params, err = c.tool.verb.Decode(verbs); err != nil {
			return rpc.AsError(err, rpc.KindUsage)
		}
	}

	var until string
	if err := take(c, "until", &until); err != nil {
		return err
	}
	if until != "" {
		c.until = &rpc.Wait{Condition: until}
		if err := check(*c.until); err != nil {
			return err
		}
	}
	return c.readSight()
}

func check(p catalog.Params) error {
	if _, err := catalog.Of(p).Prepared(p); err != nil {
		return rpc.AsError(err, rpc.KindUsage)
	}
	return nil
}

// take reads one of the tool's own fields, if it was given. One value will do for a list.
func take[T any](c *call, name string, into *T) error {
	raw, ok := c.given[name]
	if !ok || json.Unmarshal(raw, into) == nil || json.Unmarshal(fmt.Appendf(nil, "[%s]", raw), into) == nil {
		return nil
	}
	fields := c.tool.fields()
	want := fields[slices.IndexFunc(fields, func(f field) bool { return f.name == name })].schema
	kind := want.Type
	if want.Items != nil {
		kind += " of " + want.Items.Type
	}
	return rpc.Errorf(rpc.KindUsage, "%s must be of type %s, not %.60s", name, kind, raw)
}

func (c *call) perform() (err error) {
	if !c.tool.gameless && !c.tool.findsGame {
		if c.game, err = c.find(c.ctx, c.named()); err != nil {
			return err
		}
	}
	if c.tool.run == nil {
		err = c.do(c.params)
	} else {
		err = c.tool.run(c)
	}
	if err == nil && c.until != nil {
		err = c.do(*c.until)
	}
	if c.game == nil {
		return err
	}
	// What the game shows helps most when something has failed.
	if seen := c.see(&c.reply, c.sight); err == nil {
		err = seen
	}
	return err
}

// named returns the instance that was given, which for a pid may be a number.
func (c *call) named() string {
	name := string(c.given["instance"])
	_ = json.Unmarshal(c.given["instance"], &name)
	return name
}

// do runs a verb on the call's game, and adds its result to the reply.
func (c *call) do(p catalog.Params) error {
	result, err := c.game.client.Do(c.ctx, p)
	if err != nil {
		return err
	}
	return c.add(p, result, c.tool.more)
}

// page answers with as much of a list as fits: from an offset, or else its start or its latest.
func (c *call) page(list string, latest bool) error {
	offset := -1
	if err := take(c, "offset", &offset); err != nil {
		return err
	}
	result, err := c.game.client.Do(c.ctx, c.params)
	if _, isLogs := c.params.(rpc.Logs); isLogs && err != nil {
		result, err = lastWords(err)
	}
	if err != nil {
		return err
	}
	var whole map[string]json.RawMessage
	var all []json.RawMessage
	if json.Unmarshal(result, &whole) != nil || json.Unmarshal(whole[list], &all) != nil {
		return c.add(c.params, result, "")
	}
	from := min(max(offset, 0), len(all))
	if latest && offset < 0 {
		backward := slices.Clone(all)
		slices.Reverse(backward)
		from = len(all) - fitting(backward, pageBudget)
	}
	to := from + fitting(all[from:], pageBudget)
	whole[list] = words.MustJSON(all[from:to])
	if err := c.add(c.params, words.MustJSON(whole), "it is one long item; a shell command shows it whole"); err != nil {
		return err
	}
	if to-from < len(all) {
		c.cut(fmt.Sprintf("%d of %d are shown, from offset %d; give another offset for others", to-from, len(all), from))
	}
	return nil
}

// lastWords returns the logs that the error for a game that has ended has. Their ticks are not known.
func lastWords(ended error) (json.RawMessage, error) {
	output := rpc.AsError(ended, rpc.KindRefused).Output
	if output == "" {
		return nil, ended
	}
	r := rpc.LogsResult{Dropped: true}
	for line := range strings.SplitSeq(output, "\n") {
		r.Lines = append(r.Lines, rpc.LogLine{Text: line})
	}
	return words.MustJSON(r), nil
}
