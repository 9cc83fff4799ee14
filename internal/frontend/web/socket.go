package web

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxRequest is the size in bytes of the largest message from a page.
const maxRequest = 1 << 20

// progressPace is when a page is told how far a call has got.
var progressPace = progress.Pace{First: 300 * time.Millisecond, Every: 300 * time.Millisecond}

// request is a message from the page: a call, or with Cancel the end of its interest in one.
type request struct {
	ID     int64           `json:"id"`
	Method string          `json:"method,omitempty"`
	Params json.RawMessage `json:"params,omitempty"`
	Cancel bool            `json:"cancel,omitempty"`
}

// response is a message to the page. A call gets any number with Progress, and then one with Result or Error.
type response struct {
	ID       int64      `json:"id"`
	Progress string     `json:"progress,omitempty"`
	Result   any        `json:"result,omitempty"`
	Error    *rpc.Error `json:"error,omitempty"`
}

type answerFunc func(ctx context.Context, method string, params json.RawMessage) (result any, err error)

// socket is one tab's connection.
type socket struct {
	answer answerFunc

	mu sync.Mutex
	// cancels has the calls that are under way, by their ids.
	cancels map[int64]context.CancelFunc
}

// serveCalls answers calls side by side until the connection or ctx ends. It then cancels them, and waits for them.
func serveCalls(ctx context.Context, conn *websocket.Conn, answer answerFunc) {
	s := &socket{answer: answer, cancels: map[int64]context.CancelFunc{}}
	conn.SetReadLimit(maxRequest)
	var calls sync.WaitGroup
	defer calls.Wait()
	defer func() { _ = conn.CloseNow() }()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for {
		var r request
		if err := wsjson.Read(ctx, conn, &r); err != nil {
			return
		}
		if r.Cancel {
			s.end(r.ID)
			continue
		}
		callCtx := s.begin(ctx, r.ID)
		calls.Go(func() {
			defer s.end(r.ID)
			// A write whose context ends closes the connection, so it does not get the call's.
			s.run(callCtx, r, func(message response) { _ = wsjson.Write(ctx, conn, message) })
		})
	}
}

func (s *socket) begin(ctx context.Context, id int64) context.Context {
	s.mu.Lock()
	defer s.mu.Unlock()
	ctx, s.cancels[id] = context.WithCancel(ctx)
	return ctx
}

func (s *socket) end(id int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel, found := s.cancels[id]; found {
		cancel()
		delete(s.cancels, id)
	}
}

func (s *socket) run(ctx context.Context, r request, send func(response)) {
	var board progress.Board
	stopProgress := board.Follow(progressPace, func(text string, _ time.Duration) {
		if text != "" {
			send(response{ID: r.ID, Progress: text})
		}
	})
	result, err := s.answer(board.Context(ctx), r.Method, r.Params)
	stopProgress()
	if err != nil {
		send(response{ID: r.ID, Error: rpc.AsError(err, rpc.KindRefused)})
		return
	}
	send(response{ID: r.ID, Result: result})
}
