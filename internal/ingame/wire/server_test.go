package wire

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"strings"
	"testing"
)

// exchange sends input to a server that echoes each method, and sums up the replies.
func exchange(t *testing.T, input string) string {
	t.Helper()
	l, err := net.Listen("unix", filepath.Join(t.TempDir(), "s"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = l.Close() }()
	go (&Server{Handle: func(c Call) (json.RawMessage, *Error) {
		if c.Method == "panic" {
			panic("oops")
		}
		return json.RawMessage(`"` + c.Method + `"`), nil
	}}).Serve(l)

	conn, err := net.DialUnix("unix", nil, l.Addr().(*net.UnixAddr))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	go func() {
		_, _ = io.WriteString(conn, input) // The server may hang up first.
		_ = conn.CloseWrite()
	}()
	output, _ := io.ReadAll(conn)
	var summary []string
	for line := range strings.Lines(string(output)) {
		var batch []Response
		if !strings.HasPrefix(line, "[") {
			line = "[" + line + "]"
		}
		if err := json.Unmarshal([]byte(line), &batch); err != nil {
			t.Fatal(err)
		}
		var parts []string
		for _, r := range batch {
			if r.Error != nil {
				r.Result = fmt.Append(nil, r.Error.Code)
			}
			parts = append(parts, fmt.Sprintf("%s=%s", r.ID, r.Result))
		}
		summary = append(summary, strings.Join(parts, "+"))
	}
	return strings.Join(summary, " ")
}

func TestFraming(t *testing.T) {
	const a, b = `{"jsonrpc":"2.0","id":1,"method":"a"}`, `{"jsonrpc":"2.0","id":"x","method":"b"}`
	for name, c := range map[string][2]string{
		"no newlines":        {a + b, `1="a" "x"="b"`},
		"newlines within":    {"\r\n{\n\"id\": 1,\n\"method\": \"a\"\n}\n" + b, `1="a" "x"="b"`},
		"a notification":     {`{"jsonrpc":"2.0","method":"n"}` + a, `1="a"`},
		"a null id":          {`{"id":null,"method":"a"}`, `null="a"`},
		"a batch":            {"[" + a + `,{"method":"n"},5,` + b + "]", `1="a"+null=-32600+"x"="b"`},
		"an empty batch":     {"[]", `null=-32600`},
		"bad lines":          {"{oops\n" + a + "\nhello\n" + b, `null=-32700 1="a" null=-32700 "x"="b"`},
		"a cut request":      {a + `{"id":2,`, `1="a" null=-32700`},
		"no method":          {`{"id":3}`, `3=-32600`},
		"another version":    {`{"jsonrpc":"1.0","id":3,"method":"a"}`, `3=-32600`},
		"an object as id":    {`{"id":{},"method":"a"}`, `null=-32600`},
		"a handler's panic":  {`{"id":4,"method":"panic"}` + a, `4=-32603 1="a"`},
		"an oversized value": {`"` + strings.Repeat("x", MaxRequest+1), `null=-32600`},
	} {
		if got := exchange(t, c[0]); got != c[1] {
			t.Errorf("%s: got %s, want %s", name, got, c[1])
		}
	}
}
