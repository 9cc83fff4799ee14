package mcp

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"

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
