// Package page is the agent's side of a game in a browser. It has the owner do what needs an operating
// system, and shares the page's one thread with the browser.
package page

import (
	"context"
	"io"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// longestTurn is how long ticks may run back to back before the browser gets a turn. Only then can
	// another request come in, a timer fire, or the window be painted.
	longestTurn = 10 * time.Millisecond
	// loadTimeout is how long a tick waits for the files that the game is fetching.
	loadTimeout = 10 * time.Second
	// pollInterval is how often a wait looks at what it waits for.
	pollInterval = time.Millisecond
)

// Script is the owner's script in the page.
type Script interface {
	// Send gives the owner a message.
	Send(text []byte)
	// Listen has receive called with each of the owner's messages. It must not block.
	Listen(receive func(text []byte))
	// Yield returns once the browser has had a turn.
	Yield()
	// AwaitPaint returns once the browser has laid the page out, and sent its events.
	AwaitPaint()
	// IsFetching reports whether a request to the page's own site is under way.
	IsFetching() bool
}

// Page is the page that the game runs in. Unless its comment says otherwise, any goroutine may call a method.
type Page struct {
	// Owner is the game's end of the bridge.
	Owner *bridge.Peer
	// Browser is the browser's name and version, and PID its process.
	Browser string
	PID     int

	script Script
	// lastTurn is when the browser last had a turn. It belongs to the game loop.
	lastTurn time.Duration
}

// Join asks the owner how the game is launched.
func Join(script Script) (*Page, bridge.Launch, error) {
	p := &Page{Owner: bridge.NewPeer(script.Send), script: script}
	script.Listen(func(text []byte) {
		// The owner sends only calls and answers, in a form that it has encoded itself.
		_ = p.Owner.Receive(text)
	})
	launch, err := bridge.Start.Ask(context.Background(), p.Owner, bridge.Nothing{})
	p.Browser = launch.Browser
	p.PID = launch.PID
	return p, launch, err
}

// Serve has server answer the requests that come to the game's socket, which the owner has.
func (p *Page) Serve(server *wire.Server) {
	bridge.Verb.Serve(p.Owner, func(ctx context.Context, request bridge.Request) (bridge.Response, error) {
		gone := func() bool { return ctx.Err() != nil }
		result, failure := server.HandleSafely(wire.Call{Method: request.Method, Params: request.Params, Gone: gone})
		return bridge.Response{Result: result, Error: failure}, nil
	})
}

// Drain waits, for no longer than timeout, until every reply that is due has been sent.
func (p *Page) Drain(timeout time.Duration) {
	realtime.Poll(timeout, pollInterval, func() bool { return !p.Owner.IsServing() })
}

// BetweenFrames gives the browser a turn, if one is due. It also waits for the files that the game is
// loading, so that they come at the same tick in every run, as a native game's do. It belongs to the game loop.
func (p *Page) BetweenFrames() {
	if p.isLoading() {
		realtime.Poll(loadTimeout, pollInterval, p.hasLoaded)
	} else if realtime.Elapsed()-p.lastTurn < longestTurn {
		return
	}
	p.script.Yield()
	p.lastTurn = realtime.Elapsed()
}

func (p *Page) isLoading() bool { return p.script.IsFetching() || p.Owner.IsCalling() }

// hasLoaded gives the game a turn to ask for its next file, before it takes the loading to be over.
func (p *Page) hasLoaded() bool {
	if p.isLoading() {
		return false
	}
	p.script.Yield()
	return !p.isLoading()
}

// Resize returns once the page has a size, or the nearest that the browser allows.
func (p *Page) Resize(width, height int) error {
	_, err := bridge.Resize.Ask(context.Background(), p.Owner, rpc.Size{Width: width, Height: height})
	p.AwaitPaint()
	return err
}

// AwaitPaint returns once the browser has laid the page out again.
func (p *Page) AwaitPaint() { p.script.AwaitPaint() }

// Work runs work of the agent's that is no stall, however long it keeps the page busy. A nil page just runs it.
func (p *Page) Work(work func()) {
	if p != nil {
		p.NoteWork(true)
		defer p.NoteWork(false)
	}
	work()
}

// NoteWork tells the owner that such work begins or ends.
func (p *Page) NoteWork(begins bool) { bridge.Working.Send(p.Owner, begins) }

// Writer returns a writer whose bytes go to the owner in notices of one name.
func (p *Page) Writer(notice bridge.Notice[[]byte]) io.Writer {
	return noticeWriter{owner: p.Owner, notice: notice}
}

// Lockstep returns the connection that the launch's Lockstep names.
func (p *Page) Lockstep() io.ReadWriter {
	return &lockstepConn{Writer: p.Writer(bridge.Lockstep), owner: p.Owner}
}
