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

	"go.uber.org/goleak"
)

// TestMain checks that a server's goroutines end with its listener and its connections.
func TestMain(m *testing.M) {
	// When it fuzzes, package testing leaves a goroutine that waits for Ctrl-C.
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("os/signal.NotifyContext.func1"))
}

// echoMethod answers a call with its method's name, or panics if that is "panic".
func echoMethod(call Call) (json.RawMessage, *Error) {
	if call.Method == "panic" {
		panic("oops")
	}
	method, _ := json.Marshal(call.Method)
	return method, nil
}

// dial starts a server that answers with echoMethod, and connects to it.
func dial(t *testing.T) *net.UnixConn {
	t.Helper()
	// The path of t.TempDir can be too long for a socket.
	dir, err := os.MkdirTemp("", "wire")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })

	address := &net.UnixAddr{Net: "unix", Name: filepath.Join(dir, "s")}
	listener, err := net.ListenUnix("unix", address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	server := &Server{Handle: echoMethod}
	go server.Serve(listener)

	conn, err := net.DialUnix("unix", nil, address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// exchange sends input to a new server, and returns the summaries of its replies with
// spaces between them.
func exchange(t *testing.T, input string) string {
	t.Helper()
	conn := dial(t)
	go func() {
		_, _ = io.WriteString(conn, input) // The server may hang up first.
		_ = conn.CloseWrite()
	}()
	output, _ := io.ReadAll(conn)
	var summaries []string
	for reply := range strings.Lines(string(output)) {
		summaries = append(summaries, summarize(t, reply))
	}
	return strings.Join(summaries, " ")
}

// summarize checks that a reply is well formed, and returns it as ID=RESULT or ID=CODE.
// It joins the responses to a batch with "+".
func summarize(t *testing.T, reply string) string {
	t.Helper()
	if !strings.HasPrefix(reply, "[") {
		reply = "[" + reply + "]"
	}
	var responses []Response
	if err := json.Unmarshal([]byte(reply), &responses); err != nil || !utf8.ValidString(reply) {
		t.Fatalf("the reply %q: %v", reply, err)
	}
	var parts []string
	for _, response := range responses {
		failed := response.Error != nil
		succeeded := response.Result != nil
		if response.JSONRPC != "2.0" || response.ID == nil || failed == succeeded {
			t.Fatalf("%q is no response", reply)
		}
		outcome := string(response.Result)
		if failed {
			outcome = fmt.Sprint(response.Error.Code)
		}
		parts = append(parts, fmt.Sprintf("%s=%s", response.ID, outcome))
	}
	return strings.Join(parts, "+")
}

func TestFraming(t *testing.T) {
	const (
		a = `{"jsonrpc":"2.0","id":1,"method":"a"}`
		b = `{"jsonrpc":"2.0","id":"x","method":"b"}`
	)
	tests := map[string]struct{ input, want string }{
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
		"too many values":          {"[" + strings.Repeat("1,", MaxValues) + "1]" + a, `null=-32600 1="a"`},
		"a missing bracket":        {`{"id":2,"method":"b"` + "\n" + a, `null=-32700 1="a"`},
		"a long bad line":          {"?" + strings.Repeat("x", 100_000) + "\n" + a, `null=-32700 1="a"`},
		"too deep":                 {strings.Repeat("[", 100_000) + "\n" + a, `null=-32700 1="a"`},
		"not UTF-8":                {"{\"id\":\"\xff\",\"method\":\"a\"}" + a, `null=-32700 1="a"`},
		"a string as params":       {`{"id":5,"method":"a","params":"bar"}`, `5=-32600`},
		"a number as method":       {`{"jsonrpc":"2.0","method":1}`, `null=-32600`},
		"a batch of numbers":       {"[1, 2]", `null=-32600+null=-32600`},
		"a batch of notifications": {`[{"method":"n"},{"method":"panic"}]` + a, `1="a"`},
		"a batch that is not JSON": {"[" + a + `,{"method"]`, `null=-32700`},
	}
	for name, test := range tests {
		if got := exchange(t, test.input); got != test.want {
			t.Errorf("%s: got %.200s, want %s", name, got, test.want)
		}
	}
}

// A client that waits for each answer must get one, with or without its newline.
func TestBadRequestIsAnsweredWhileTheClientWaits(t *testing.T) {
	conn := dial(t)
	replies := bufio.NewReader(conn)
	steps := []struct{ send, want string }{
		{"{oops", "-32700"},
		{`{"id":1,"method":"a"}`, `"result":"a"`},
		{`{"id":2,"method":"b"` + "\n", "a bracket is not closed"},
		{`{"id":3,"method":"c"}`, `"result":"c"`},
	}
	for _, step := range steps {
		if _, err := io.WriteString(conn, step.send); err != nil {
			t.Fatal(err)
		}
		got, err := replies.ReadString('\n')
		if !strings.Contains(got, step.want) {
			t.Fatalf("%s gave %q, %v", step.send, got, err)
		}
	}
}

// Whatever comes first, each reply is a response, and a request that follows it is answered.
func FuzzServer(f *testing.F) {
	seeds := []string{
		`{"id":1,"method":"a"}`,
		`[{"id":"x","method":"b","params":[]},5]`,
		"{\n\"id\":",
		`"a`,
		"[[\n[",
		"1 2\ntrue",
		"\x00",
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		// No JSON value can go on with the line "?", so it ends whatever the input began.
		got := exchange(t, input+"\n?\n"+`{"id":"last","method":"z"}`)
		if !strings.HasSuffix(got, `"last"="z"`) {
			t.Errorf("got %s", got)
		}
	})
}
