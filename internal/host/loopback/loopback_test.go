package loopback

import (
	"context"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

// serve returns a listener that serves a handler, and the function that stops it and waits for Serve.
func serve(t *testing.T, handler http.HandlerFunc) (listener *Listener, stop func()) {
	t.Helper()
	listener, err := Listen(AnyPort)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := listener.Serve(ctx, handler); err != nil {
			t.Error(err)
		}
	}()
	stop = func() {
		cancel()
		<-done
	}
	t.Cleanup(stop)
	return listener, stop
}

// get sends a request. An empty host or origin is left as a client has it.
func get(t *testing.T, url, host, origin string) (status int, body string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Host = host
	if origin != "" {
		request.Header.Set("Origin", origin)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, string(text)
}

func TestOnlyRequestsWithTheTokenFromThisMachineAreServed(t *testing.T) {
	l, _ := serve(t, func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, "at "+r.URL.Path) })
	site := "http://" + l.listener.Addr().String()
	tests := []struct{ name, url, host, origin, want string }{
		{name: "the URL", url: l.URL(), want: "at /"},
		{name: "a path", url: l.URL() + "a/b", origin: site, want: "at /a/b"},
		{name: "a forwarded port", url: l.URL(), host: "localhost:9", origin: "http://localhost:9", want: "at /"},
		{name: "IPv6", url: l.URL(), host: "[::1]:9", want: "at /"},
		{name: "no token", url: site + "/", want: "whole address"},
		{name: "part of the token", url: site + "/" + l.token[1:] + "/", want: "whole address"},
		{name: "more than the token", url: site + "/" + l.token + "A/", want: "whole address"},
		{name: "no slash", url: site + "/" + l.token, want: "last slash"},
		{name: "another name", url: l.URL(), host: "example.com", want: "only as localhost"},
		{name: "a name that starts alike", url: l.URL(), host: "localhost.example.com", want: "only as localhost"},
		{name: "another site", url: l.URL(), origin: "http://example.com", want: "no other site"},
		{name: "another port's page", url: l.URL(), origin: "http://127.0.0.1:9", want: "no other site"},
		{name: "a file's page", url: l.URL(), origin: "null", want: "no other site"},
	}
	for _, test := range tests {
		status, body := get(t, test.url, test.host, test.origin)
		wantStatus := http.StatusForbidden
		if strings.HasPrefix(test.want, "at ") {
			wantStatus = http.StatusOK
		}
		if status != wantStatus || !strings.Contains(body, test.want) || strings.Contains(body, l.token) {
			t.Errorf("%s: got %d %q, want %d %q", test.name, status, body, wantStatus, test.want)
		}
	}
}

func TestListenTakesOnlyLoopbackAddresses(t *testing.T) {
	for _, address := range []string{"0.0.0.0:0", "[::]:0", "192.0.2.1:0", "example.com:0", "8080", ""} {
		if _, err := Listen(address); err == nil || rpc.AsError(err, rpc.KindIO).Kind != rpc.KindUsage {
			t.Errorf("%q: got %v", address, err)
		}
	}
	tokens := map[string]bool{}
	for _, address := range []string{":0", "localhost:0", AnyPort} {
		l, err := Listen(address)
		if err != nil {
			t.Fatal(err)
		}
		l.Close()
		if !strings.HasPrefix(l.URL(), "http://127.0.0.1:") || tokens[l.token] {
			t.Errorf("%q: the URL is %s", address, l.URL())
		}
		tokens[l.token] = true
	}
}

func TestServeWaitsForAHandlerThatHasTakenItsConnection(t *testing.T) {
	var hasReturned atomic.Bool
	l, stop := serve(t, func(w http.ResponseWriter, r *http.Request) {
		conn, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			t.Error(err)
			return
		}
		_, _ = io.WriteString(conn, "HTTP/1.0 200 OK\r\n\r\n")
		_ = conn.Close()
		<-r.Context().Done()
		hasReturned.Store(true)
	})
	get(t, l.URL(), "", "")
	stop()
	if !hasReturned.Load() {
		t.Error("Serve returned before its handler")
	}
}
