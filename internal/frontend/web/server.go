// Package web is the page of "ebipilot ui", and the server that it calls.
//
// The page's source is in page/, and "make page" builds it into bundle/. Each tab has one WebSocket, on
// which it calls the methods in methods.go. The page's types for those are generated from them.
package web

import (
	"embed"
	"net/http"

	"github.com/coder/websocket"

	"github.com/ebipilot/ebipilot/internal/host/session"
)

//go:embed bundle
var bundle embed.FS

// contentPolicy lets the page run only its own script, and reach only its own server. The pieces of
// a report have style attributes.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; " +
	"connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Server serves the page to any number of tabs. It checks no caller, so it belongs behind package loopback.
type Server struct {
	http.Handler
	games *games
}

// NewServer returns a server whose games are called as calls says. The caller must Close it.
func NewServer(calls session.Calls) *Server {
	routes := http.NewServeMux()
	s := &Server{Handler: routes, games: &games{calls: calls}}
	routes.Handle("GET /{$}", serveBundled("index.html"))
	routes.Handle("GET /main.js", serveBundled("main.js"))
	routes.Handle("GET /main.css", serveBundled("main.css"))
	routes.HandleFunc("GET /socket", s.serveTab)
	return s
}

// Close ends the games that the page has launched. No request may be under way.
func (s *Server) Close() { s.games.closeAll() }

func serveBundled(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		http.ServeFileFS(w, r, bundle, "bundle/"+name)
	}
}

func (s *Server) serveTab(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		// Accept has answered the request.
		return
	}
	t := &tab{games: s.games}
	defer t.show(nil)
	serveCalls(r.Context(), conn, t.answer)
}
