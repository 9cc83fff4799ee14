package mcp

import (
	"cmp"
	"context"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ebipilot/ebipilot/internal/host/progress"
)

// notificationPace is how often a client that has asked is told that a call is still at work.
var notificationPace = progress.Pace{First: time.Second, Every: time.Second}

// notifier sends a call's progress notifications, if the client has given a token. Any goroutine may use it.
type notifier struct {
	ctx     context.Context
	request *sdk.CallToolRequest
	board   progress.Board
	// stopFollowing ends the notifications of what is on the board.
	stopFollowing func()

	// mu is held while a notification is sent, so that their numbers arrive in order.
	mu   sync.Mutex
	sent int
	// silent is set if there is no token, or the call has been answered.
	silent bool
}

func startNotifier(ctx context.Context, request *sdk.CallToolRequest) *notifier {
	n := &notifier{ctx: ctx, request: request, stopFollowing: func() {}}
	n.silent = request.Params.GetProgressToken() == nil
	if !n.silent {
		n.stopFollowing = n.board.Follow(notificationPace, func(text string, _ time.Duration) {
			n.say(cmp.Or(text, "running "+request.Params.Name))
		})
	}
	return n
}

// say sends a notification at once.
func (n *notifier) say(text string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.silent {
		return
	}
	n.sent++
	// If the client has gone, the call is about to be cancelled.
	_ = n.request.Session.NotifyProgress(n.ctx, &sdk.ProgressNotificationParams{
		ProgressToken: n.request.Params.GetProgressToken(),
		Progress:      float64(n.sent),
		Message:       text,
	})
}

// stop returns once no more can be sent, as none may follow the answer.
func (n *notifier) stop() {
	n.stopFollowing()
	n.mu.Lock()
	defer n.mu.Unlock()
	n.silent = true
}
