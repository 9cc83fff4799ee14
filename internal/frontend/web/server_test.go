package web

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/rpc"
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// dial serves a handler, and connects to its socket.
func dial(t *testing.T, handler http.Handler) *websocket.Conn {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	conn, _, err := websocket.Dial(t.Context(), server.URL+"/socket", nil)
	noError(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return conn
}

// exchange sends a message, and returns the next one that comes.
func exchange(t *testing.T, conn *websocket.Conn, r request) response {
	t.Helper()
	noError(t, wsjson.Write(t.Context(), conn, r))
	var answer response
	noError(t, wsjson.Read(t.Context(), conn, &answer))
	return answer
}

func TestOnlyTheBundleIsServed(t *testing.T) {
	server := NewServer(session.Calls{})
	statuses := map[string]int{
		"/":                 http.StatusOK,
		"/main.js":          http.StatusOK,
		"/main.css":         http.StatusOK,
		"/server.go":        http.StatusNotFound,
		"/bundle/main.js":   http.StatusNotFound,
		"/page/src/main.ts": http.StatusNotFound,
	}
	for path, want := range statuses {
		recorder := httptest.NewRecorder()
		server.ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, path, nil))
		hasPolicy := recorder.Header().Get("Content-Security-Policy") == contentPolicy
		if recorder.Code != want || hasPolicy != (want == http.StatusOK) {
			t.Errorf("%s: got %d with %v", path, recorder.Code, recorder.Header())
		}
	}
}

func TestABadCallIsRefused(t *testing.T) {
	conn := dial(t, NewServer(session.Calls{}))
	tests := []struct{ method, params, want string }{
		{method: "screenshot", params: `{}`, want: `no method "screenshot"`},
		{method: "step", params: `{"tiks": 1}`, want: `did you mean "ticks"`},
		{method: "attach", params: `{"pid": "one"}`, want: "pid"},
		{method: "open_case", params: `{"file": "server.go", "script": "tab.go"}`, want: "no such case"},
		{method: "open_case", params: `{"file": "../ebipilot-explore.json", "script": "a"}`, want: "no such case"},
		{method: "step", params: `{}`, want: "no game is open"},
	}
	for _, test := range tests {
		answer := exchange(t, conn, request{Method: test.method, Params: json.RawMessage(test.params)})
		if answer.Error == nil || !strings.Contains(answer.Error.Message, test.want) {
			t.Errorf("%s %s: got %+v, want %q", test.method, test.params, answer.Error, test.want)
		}
	}
}

func TestACallEndsWhenItIsCancelledOrTheTabCloses(t *testing.T) {
	answer := func(ctx context.Context, method string, _ json.RawMessage) (any, error) {
		if method == "wait" {
			<-ctx.Done()
			return nil, rpc.AsError(ctx.Err(), rpc.KindInterrupted)
		}
		return method, nil
	}
	served := make(chan struct{})
	conn := dial(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer close(served)
		if conn, err := websocket.Accept(w, r, nil); err == nil {
			serveCalls(r.Context(), conn, answer)
		}
	}))
	noError(t, wsjson.Write(t.Context(), conn, request{ID: 1, Method: "wait"}))
	noError(t, wsjson.Write(t.Context(), conn, request{ID: 2, Method: "wait"}))
	if got := exchange(t, conn, request{ID: 3, Method: "echo"}); got.ID != 3 || got.Result != "echo" {
		t.Errorf("beside two waiting calls, a third got %+v", got)
	}
	if got := exchange(t, conn, request{ID: 2, Cancel: true}); got.ID != 2 || got.Error.Kind != rpc.KindInterrupted {
		t.Errorf("a cancelled call got %+v", got)
	}
	noError(t, conn.CloseNow())
	<-served
}
