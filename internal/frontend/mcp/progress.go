package mcp

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// progress tells a client that has asked, once a second, that a call is still at work.
type progress struct {
	doing  atomic.Pointer[string]
	cancel context.CancelFunc
	sender sync.WaitGroup
	// changed has the next notification sent at once.
	changed chan struct{}
}

func startProgress(ctx context.Context, req *sdk.CallToolRequest) *progress {
	p := &progress{changed: make(chan struct{}, 1)}
	p.doing.Store(new("running " + req.Params.Name))
	waiting, cancel := context.WithCancel(ctx)
	p.cancel = cancel
	token := req.Params.GetProgressToken()
	if token == nil {
		return p
	}
	p.sender.Go(func() {
		every := time.NewTicker(time.Second)
		defer every.Stop()
		for n := 1.0; ; n++ {
			select {
			case <-waiting.Done():
				return
			case <-every.C:
			case <-p.changed:
			}
			note := &sdk.ProgressNotificationParams{ProgressToken: token, Progress: n, Message: *p.doing.Load()}
			// If the client has gone, the call is about to be cancelled.
			_ = req.Session.NotifyProgress(ctx, note)
		}
	})
	return p
}

// say changes what the call is said to be doing. Any goroutine may call it.
func (p *progress) say(doing string) {
	p.doing.Store(&doing)
	select {
	case p.changed <- struct{}{}:
	default:
	}
}

// stop returns once no more can be sent, as none may follow the answer.
func (p *progress) stop() {
	p.cancel()
	p.sender.Wait()
}
