package mcp

import (
	"encoding/json"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// reply is a tool's answer. Clients show the model its text or its fields, so each has all of it.
type reply struct {
	lines    []string
	fields   []catalog.Member
	pictures [][]byte
}

func (r *reply) say(line string) { r.lines = append(r.lines, line) }

// set gives a field a value, which is anything that encodes.
func (r *reply) set(name string, value any) {
	m := catalog.Member{Name: name, Value: words.MustJSON(value)}
	if i := slices.IndexFunc(r.fields, func(old catalog.Member) bool { return old.Name == name }); i >= 0 {
		r.fields[i] = m
	} else {
		r.fields = append(r.fields, m)
	}
}

func (r *reply) object() json.RawMessage { return objectOf(r.fields) }

// cut says that something is left out, and how to get it.
func (r *reply) cut(how string) {
	r.say("(cut: " + how + ")")
	r.set("cut", how)
}

// add puts in a verb's result. more says how to get what is cut from a long one.
func (r *reply) add(p catalog.Params, result json.RawMessage, more string) error {
	short := shrink(result, resultBudget)
	text, err := catalog.Of(p).Text(p, short)
	if err != nil {
		return rpc.AsError(err, rpc.KindMismatch)
	}
	r.say(text)
	members, _ := catalog.Members(short) // Text has read it.
	for _, m := range members {
		if !slices.Contains(unsaid, m.Name) && (string(m.Value) != "null" || m.Name == "value") {
			r.set(m.Name, m.Value)
		}
	}
	if len(short) < len(result) {
		r.cut(strings.TrimSuffix("the answer is too long; "+more, "; "))
	}
	return nil
}

func (r *reply) addNotices(notices []string) {
	if len(notices) > 0 {
		r.lines = append(r.lines, notices...)
		r.set("notices", notices)
	}
}

func (r *reply) result(err error) *sdk.CallToolResult {
	if err != nil {
		e := *rpc.AsError(err, rpc.KindRefused)
		e.Message, e.Stack, e.Output = words.Clip(e.Message, errorBudget), words.Clip(e.Stack, errorBudget), words.Clip(e.Output, errorBudget)
		r.lines = slices.Insert(r.lines, 0, "Error: "+e.Error())
		r.set("error", e)
	}
	text := words.Printable(strings.TrimSpace(strings.Join(r.lines, "\n")))
	if text == "" {
		text = "OK: nothing"
	}
	result := &sdk.CallToolResult{IsError: err != nil, StructuredContent: r.object(), Content: []sdk.Content{&sdk.TextContent{Text: text}}}
	for _, png := range r.pictures {
		result.Content = append(result.Content, &sdk.ImageContent{MIMEType: "image/png", Data: png})
	}
	return result
}
