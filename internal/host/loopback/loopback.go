// Package loopback serves HTTP to the user who asked for it, and to nobody else.
//
// Other users of the machine can reach a loopback port, and so can any web page that the user has
// open. So every path starts with a random token, and a request must name this machine as its Host
// and come from no other Origin. The token is not a cookie, as a browser sends those to every port.
package loopback

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
)

// AnyPort is the address at which the system picks a free port.
const AnyPort = "127.0.0.1:0"

// headerTimeout is how long a client has to send a request's header.
const headerTimeout = 10 * time.Second

// Listener is an open port with its token.
type Listener struct {
	listener net.Listener
	token    string
}

// Listen opens a port. The address is HOST:PORT, whose host is empty or on the loopback interface.
// The caller must Close the listener. Every error is an *rpc.Error.
func Listen(address string) (*Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, rpc.Errorf(rpc.KindUsage, "an address is HOST:PORT, as in localhost:8080; not %q", address)
	}
	if host == "" || strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if !isLoopback(host) {
		return nil, rpc.Errorf(rpc.KindUsage,
			"%s is not a loopback address; use localhost, and forward the port with ssh to reach it from elsewhere", host)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	return &Listener{listener: listener, token: rand.Text()}, nil
}

// URL returns the address of the handler's path "/". Whoever knows it can use the handler.
func (l *Listener) URL() string { return "http://" + l.listener.Addr().String() + "/" + l.token + "/" }

// Close frees the port.
func (l *Listener) Close() { _ = l.listener.Close() }

// Serve gives a handler the requests that pass the checks, without the token in their paths. When ctx
// ends, so do the requests' contexts, and Serve returns nil once their handlers have.
func (l *Listener) Serve(ctx context.Context, handler http.Handler) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// A server does not wait for the handler of a WebSocket, so each handler holds this for reading.
	var handling sync.RWMutex
	server := &http.Server{
		Handler: l.guard(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			handling.RLock()
			defer handling.RUnlock()
			if ctx.Err() == nil {
				handler.ServeHTTP(w, r)
			}
		})),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: headerTimeout,
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	err := server.Serve(l.listener)
	wasAsked := ctx.Err() != nil
	cancel()
	handling.Lock()
	defer handling.Unlock()
	if wasAsked {
		return nil
	}
	return rpc.AsError(err, rpc.KindIO)
}

func (l *Listener) guard(handler http.Handler) http.Handler {
	handler = http.StripPrefix("/"+l.token, handler)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The token is in every address, which must get to no other site and into no cache.
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if refusal := l.refusal(r); refusal != "" {
			http.Error(w, refusal, http.StatusForbidden)
			return
		}
		handler.ServeHTTP(w, r)
	})
}

// refusal says why a request is not served, or returns "".
func (l *Listener) refusal(r *http.Request) string {
	// The port is not checked, since ssh may forward another one to this.
	host := (&url.URL{Host: r.Host}).Hostname()
	origin := r.Header.Get("Origin")
	token, _, hasSlash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch {
	case !isLoopback(host):
		return "ebipilot answers only as localhost or a loopback address."
	case origin != "" && origin != "http://"+r.Host:
		return "ebipilot answers no other site's pages."
	case !hasSlash || subtle.ConstantTimeCompare([]byte(token), []byte(l.token)) != 1:
		return "Use the whole address that ebipilot printed, with its last slash. It is new each time that ebipilot starts."
	}
	return ""
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}
