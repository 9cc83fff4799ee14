package mcp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/ebipilot/ebipilot/internal/protocol/wire"
)

const (
	initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":` +
		`{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`
	initialized  = `{"jsonrpc":"2.0","method":"notifications/initialized"}`
	badArguments = `{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"step","arguments":{"ticks":"x"}}}`
)

func TestABadLineIsAnsweredAndTheSessionGoesOn(t *testing.T) {
	in, send := io.Pipe()
	received, out := io.Pipe()
	ended := make(chan error)
	go func() { ended <- Serve(t.Context(), Stdio(in, out), Options{Deadline: time.Minute}) }()
	replies := bufio.NewReader(received)
	for _, c := range [][2]string{
		{initialize, `"serverInfo"`},
		{initialized + "\n\n{oops", `{"jsonrpc":"2.0","id":null,"error":{"code":-32700`},
		{`{"jsonrpc":"2.0","id":2,`, `"code":-32700`},
		{`[{"jsonrpc":"2.0","id":3,"method":"ping"}]`, `"id":null,"error":{"code":-32600`},
		{`{"id":4,"method":"ping"}`, `"id":4,"error":{"code":-32600`},
		{`{"jsonrpc":"2.0","id":{},"method":"ping"}`, `"id":null,"error":{"code":-32600`},
		{`5`, `"code":-32600`},
		{strings.Repeat("x", wire.MaxRequest+9999), "over the limit of 16 MiB"},
		{`{"jsonrpc":"2.0","id":5,"method":"nothing"}`, `"id":5,"error":{"code":-32601`},
		{`{"jsonrpc":"2.0","id":6,"method":"tools/call","params":{"name":"nothing"}}`, `"id":6,"error":{"code":-32602`},
		{badArguments, `"isError":true`},
		{` {"jsonrpc":"2.0","id":8,"method":"ping"} ` + "\r", `"id":8,"result":{}`},
	} {
		if _, err := io.WriteString(send, c[0]+"\n"); err != nil {
			t.Fatal(err)
		}
		if got, err := replies.ReadString('\n'); !strings.Contains(got, c[1]) {
			t.Fatalf("%.100s gave %s, %v", c[0], got, err)
		}
	}
	_ = send.Close()
	if err := <-ended; err != nil {
		t.Errorf("the end of the input gave %v", err)
	}
}

func ping(id string) string { return `{"jsonrpc":"2.0","id":` + id + `,"method":"ping"}` }

func batchOf(messages ...string) string { return "[" + strings.Join(messages, ", ") + "]" }

// summarize returns the id and the error code of an answer, or the sorted list of those of a batch's.
func summarize(t *testing.T, line []byte) string {
	t.Helper()
	var members []json.RawMessage
	if json.Unmarshal(line, &members) == nil {
		var all []string
		for _, member := range members {
			all = append(all, summarize(t, member))
		}
		slices.Sort(all)
		return batchOf(all...)
	}
	var answer struct {
		ID    json.RawMessage
		Error struct{ Code int }
	}
	if err := json.Unmarshal(line, &answer); err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return fmt.Sprintf("%s:%d", answer.ID, answer.Error.Code)
}

func TestBatchesAreAnsweredInTheVersionThatHasThem(t *testing.T) {
	in, send := io.Pipe()
	received, out := io.Pipe()
	ended := make(chan error)
	go func() { ended <- Serve(t.Context(), Stdio(in, out), Options{Deadline: time.Minute}) }()
	replies := bufio.NewReader(received)
	const cancel = `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":7}}`
	cases := []struct{ send, want string }{
		{send: batchOf(ping("1")), want: "null:-32600"},
		{send: strings.Replace(initialize, "2025-06-18", "2025-03-26", 1), want: "1:0"},
		{send: batchOf(initialized, ping("1"), ping(`"1"`)), want: `["1":0, 1:0]`},
		{send: batchOf(cancel, cancel) + "\n" + ping("2"), want: "2:0"},
		{send: batchOf(badArguments, cancel), want: "[7:"},
		{send: batchOf(`{"id":3}`, "[]", ping("4")), want: "[3:-32600, 4:0, null:-32600]"},
		{send: batchOf("5"), want: "[null:-32600]"},
		{send: batchOf(`{"jsonrpc":"2.0","id":6,"method":"nothing"}`), want: "[6:-32601]"},
		{send: batchOf(), want: "null:-32600"},
	}
	for _, c := range cases {
		if _, err := io.WriteString(send, c.send+"\n"); err != nil {
			t.Fatal(err)
		}
		line, err := replies.ReadBytes('\n')
		if err != nil || !strings.HasPrefix(summarize(t, line), c.want) {
			t.Fatalf("%s gave %s, %v; want %s", c.send, line, err, c.want)
		}
	}
	_ = send.Close()
	if err := <-ended; err != nil {
		t.Errorf("the end of the input gave %v", err)
	}
}

func TestABatchHoldsBackOnlyItsOwnAnswers(t *testing.T) {
	var out strings.Builder
	replies := &replyWriter{out: &out, unanswered: map[jsonrpc.ID]*batch{}}
	filter := lineFilter{messages: io.Discard, replies: replies, version: "2025-03-26"}
	// The batch's call 1 has the id of a call that is under way.
	for _, line := range []string{ping("1"), batchOf(ping("1"), ping("2"), ping("3"))} {
		if err := filter.takeLine([]byte(line)); err != nil {
			t.Fatal(err)
		}
	}
	for _, id := range []int{2, 1, 3} {
		if _, err := fmt.Fprintf(replies, `{"jsonrpc":"2.0","id":%d,"result":{}}`+"\n", id); err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	for line := range strings.Lines(out.String()) {
		got = append(got, summarize(t, []byte(line)))
	}
	if want := []string{"1:0", "[2:0, 3:0, null:-32600]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
