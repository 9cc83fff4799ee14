package wire

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"
)

// dial connects to a server that echoes each method.
func dial(t *testing.T) *net.UnixConn {
	t.Helper()
	dir, err := os.MkdirTemp("", "wire")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	l, err := net.Listen("unix", filepath.Join(dir, "s"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Close() })
	go (&Server{Handle: func(c Call) (json.RawMessage, *Error) {
		if c.Method == "panic" {
			panic("oops")
		}
		method, _ := json.Marshal(c.Method)
		return method, nil
	}}).Serve(l)

	conn, err := net.DialUnix("unix", nil, l.Addr().(*net.UnixAddr))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// exchange sends input to that server, and sums up the replies.
func exchange(t *testing.T, input string) string {
	t.Helper()
	conn := dial(t)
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
		if err := json.Unmarshal([]byte(line), &batch); err != nil || !utf8.ValidString(line) {
			t.Fatalf("the reply %q: %v", line, err)
		}
		var parts []string
		for _, r := range batch {
			if r.JSONRPC != "2.0" || r.ID == nil || (r.Error == nil) == (r.Result == nil) {
				t.Fatalf("%q is no response", line)
			}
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
		"no newlines":              {a + b, `1="a" "x"="b"`},
		"newlines within":          {"\r\n{\n\"id\": 1,\n\"method\": \"a\"\n}\n" + b, `1="a" "x"="b"`},
		"a notification":           {`{"jsonrpc":"2.0","method":"n"}` + a, `1="a"`},
		"a null id":                {`{"id":null,"method":"a"}`, `null="a"`},
		"a batch":                  {"[" + a + `,{"method":"n"},5,` + b + "]", `1="a"+null=-32600+"x"="b"`},
		"an empty batch":           {"[]", `null=-32600`},
		"bad lines":                {"{oops\n" + a + "\nhello\n" + b, `null=-32700 1="a" null=-32700 "x"="b"`},
		"a cut request":            {a + `{"id":2,`, `1="a" null=-32700`},
		"no method":                {`{"id":3}`, `3=-32600`},
		"another version":          {`{"jsonrpc":"1.0","id":3,"method":"a"}`, `3=-32600`},
		"an object as id":          {`{"id":{},"method":"a"}`, `null=-32600`},
		"a handler's panic":        {`{"id":4,"method":"panic"}` + a, `4=-32603 1="a"`},
		"an oversized value":       {`"` + strings.Repeat("x", MaxRequest+9999) + "\"\n" + a, `null=-32600 1="a"`},
		"a missing bracket":        {`{"id":2,"method":"b"` + "\n" + a, `null=-32700 1="a"`},
		"a long bad line":          {"?" + strings.Repeat("x", 100_000) + "\n" + a, `null=-32700 1="a"`},
		"too deep":                 {strings.Repeat("[", 100_000) + "\n" + a, `null=-32700 1="a"`},
		"not UTF-8":                {"{\"id\":\"\xff\",\"method\":\"a\"}" + a, `null=-32700 1="a"`},
		"a string as params":       {`{"id":5,"method":"a","params":"bar"}`, `5=-32600`},
		"a number as method":       {`{"jsonrpc":"2.0","method":1}`, `null=-32600`},
		"a batch of numbers":       {"[1, 2]", `null=-32600+null=-32600`},
		"a batch of notifications": {`[{"method":"n"},{"method":"panic"}]` + a, `1="a"`},
		"a batch that is not JSON": {"[" + a + `,{"method"]`, `null=-32700`},
	} {
		if got := exchange(t, c[0]); got != c[1] {
			t.Errorf("%s: got %s, want %s", name, got, c[1])
		}
	}
}

// A client that waits for each answer must get one, with or without its newline.
func TestBadRequestIsAnsweredWhileTheClientWaits(t *testing.T) {
	conn := dial(t)
	replies := bufio.NewReader(conn)
	for _, c := range [][2]string{
		{"{oops", "-32700"}, {`{"id":1,"method":"a"}`, `"result":"a"`},
		{`{"id":2,"method":"b"` + "\n", "a bracket is not closed"}, {`{"id":3,"method":"c"}`, `"result":"c"`},
	} {
		if _, err := io.WriteString(conn, c[0]); err != nil {
			t.Fatal(err)
		}
		if got, err := replies.ReadString('\n'); !strings.Contains(got, c[1]) {
			t.Fatalf("%s gave %q, %v", c[0], got, err)
		}
	}
}

// Whatever comes first, each reply is a response, and a request that follows it is answered.
func FuzzServer(f *testing.F) {
	for _, seed := range []string{`{"id":1,"method":"a"}`, `[{"id":"x","method":"b","params":[]},5]`, "{\n\"id\":", `"a`, "[[\n[", "1 2\ntrue", "\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		// No value can go on with the line "?".
		if got := exchange(t, input+"\n?\n"+`{"id":"last","method":"z"}`); !strings.HasSuffix(got, `"last"="z"`) {
			t.Errorf("got %s", got)
		}
	})
}
