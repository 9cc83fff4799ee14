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

const tooLong = "the answer is too long"

// reply is a tool's answer. Clients show the model either its text or its fields, so each has all of it.
type reply struct {
	lines    []string
	fields   []catalog.Member
	pictures [][]byte
}

func (r *reply) say(line string) { r.lines = append(r.lines, line) }

func (r *reply) sayFirst(line string) { r.lines = slices.Insert(r.lines, 0, line) }

// sayWithin is say for text of any length. more says how to get what is cut.
func (r *reply) sayWithin(text, more string) {
	short := words.Clip(text, resultBudget)
	r.say(short)
	if short != text {
		r.cut(tooLong + "; " + more)
	}
}

// set gives a field a value, which is anything that encodes.
func (r *reply) set(name string, value any) {
	member := catalog.Member{Name: name, Value: words.JSONOrNil(value)}
	i := slices.IndexFunc(r.fields, func(old catalog.Member) bool { return old.Name == name })
	if i < 0 {
		r.fields = append(r.fields, member)
	} else {
		r.fields[i] = member
	}
}

// setAll sets each of a struct's fields, shrunk to fit.
func (r *reply) setAll(result any) { r.setMembers(shrink(words.JSONOrNil(result), resultBudget)) }

func (r *reply) setMembers(object json.RawMessage) {
	members, _ := catalog.Members(object) // It is a result, and so an object.
	for _, member := range members {
		// A state's value may really be null. Any other null is a list with nothing in it.
		isEmpty := string(member.Value) == "null" && member.Name != "value"
		if !isEmpty && !slices.Contains(omittedResults, member.Name) {
			r.set(member.Name, member.Value)
		}
	}
}

func (r *reply) object() json.RawMessage { return objectOf(r.fields) }

// cut says that something is left out, and how to get it.
func (r *reply) cut(how string) {
	r.say("(cut: " + how + ")")
	r.set("cut", how)
}

// addResult puts in a verb's result. more, if set, says how to get what is cut from a long one.
func (r *reply) addResult(params rpc.Params, result json.RawMessage, more string) error {
	short := shrink(result, resultBudget)
	text, err := catalog.Of(params).Text(params, short)
	if err != nil {
		return rpc.AsError(err, rpc.KindMismatch)
	}
	r.say(text)
	r.setMembers(short)
	switch {
	case len(short) >= len(result):
	case more == "":
		r.cut(tooLong)
	default:
		r.cut(tooLong + "; " + more)
	}
	return nil
}

func (r *reply) addNotices(notices []string) {
	if len(notices) > 0 {
		r.lines = append(r.lines, notices...)
		r.set("notices", notices)
	}
}

func (r *reply) addError(err error) {
	e := *rpc.AsError(err, rpc.KindRefused)
	e.Message = words.Clip(e.Message, errorBudget)
	e.Stack = words.Clip(e.Stack, errorBudget)
	e.Output = words.Clip(e.Output, errorBudget)
	if e.Cause != nil {
		cause := *e.Cause
		cause.Message = words.Clip(cause.Message, errorBudget)
		// The agent has the stack already, in Stack or in Output.
		cause.Stack = ""
		e.Cause = &cause
	}
	r.sayFirst("Error: " + e.Error())
	r.set("error", e)
}

// result returns the answer, which is a failure unless err is nil.
func (r *reply) result(err error) *sdk.CallToolResult {
	if err != nil {
		r.addError(err)
	}
	text := words.Printable(strings.TrimSpace(strings.Join(r.lines, "\n")))
	if text == "" {
		text = "OK: nothing"
	}
	content := []sdk.Content{&sdk.TextContent{Text: text}}
	for _, png := range r.pictures {
		content = append(content, &sdk.ImageContent{MIMEType: "image/png", Data: png})
	}
	return &sdk.CallToolResult{IsError: err != nil, StructuredContent: r.object(), Content: content}
}
