package mcp

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/host/trouble"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Of what a game has printed since the last reply, this many lines are shown
// that look like trouble, and as many of the latest.
const noticeLines = 6

// A game's two streams are one log, so trouble is told by its words.
var alarming = regexp.MustCompile(`(?i)err|fail|fatal|panic|warn|cannot|can't|unable|invalid|missing|not found|no such`)

// news is how much the agent has been told of a game.
type news struct {
	mu     sync.Mutex
	cursor int64
	// told is the kind of trouble that it knows of.
	told rpc.Kind
}

// notices returns what has happened to any game since the last reply, and that
// the call's own failure, which may be nil, does not say.
func (c *call) notices(failure error) (notices []string) {
	games := c.instances()
	if c.borrowed {
		games = append(games, c.game)
	}
	for _, g := range games {
		if g == c.game && trouble.Lost(failure) {
			g.alreadyTold(rpc.AsError(failure, rpc.KindRefused).Kind)
		}
		notices = append(notices, g.notices(c.ctx)...)
	}
	return notices
}

func (g *instance) alreadyTold(kind rpc.Kind) {
	g.news.mu.Lock()
	defer g.news.mu.Unlock()
	g.news.told = kind
}

func (g *instance) notices(ctx context.Context) (notices []string) {
	n := &g.news
	n.mu.Lock()
	defer n.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, locate.Glance)
	defer cancel()

	status, err := rpc.Call(ctx, g.client, rpc.Status{})
	problem := cmp.Or(trouble.Of(status), &rpc.Error{})
	if err != nil {
		if problem = rpc.AsError(err, rpc.KindNoGame); problem.Kind == rpc.KindInterrupted {
			return nil
		}
	}
	g.over.Store(err != nil)
	if problem.Kind != "" && problem.Kind != n.told {
		notices = append(notices, fmt.Sprintf("Notice: in %s, %s", g.name, words.Clip(problem.Error(), errorBudget)))
	}
	if n.told = problem.Kind; err != nil {
		return notices
	}

	// A new process has a new log, and what its replay printed has been seen.
	relaunched := g.pid.Swap(int64(status.PID)) != int64(status.PID)
	if relaunched {
		n.cursor = 0
	}
	logs, err := rpc.Call(ctx, g.client, rpc.Logs{Cursor: n.cursor})
	if err != nil {
		return notices
	}
	n.cursor = logs.Cursor
	lines := logs.Lines
	if status.Phase == rpc.Crashed {
		// The agent has had the panic.
		if i := slices.IndexFunc(lines, func(l rpc.LogLine) bool { return l.Tick == status.Tick && strings.HasPrefix(l.Text, "panic: ") }); i >= 0 {
			lines = lines[:i]
		}
	}
	if len(lines) > 0 && !relaunched {
		notices = append(notices, fmt.Sprintf("Notice: %s printed:\n%s", g.name, digest(lines)))
	}
	return notices
}

func digest(lines []rpc.LogLine) string {
	var shown []string
	troubles := 0
	for i, l := range lines {
		latest := i >= len(lines)-noticeLines
		if !latest && (troubles == noticeLines || !alarming.MatchString(l.Text)) {
			continue
		}
		if !latest {
			troubles++
		}
		shown = append(shown, words.Clip(l.String(), 200))
	}
	if len(shown) < len(lines) {
		shown = append(shown, fmt.Sprintf("(and %d more, which logs has)", len(lines)-len(shown)))
	}
	return strings.Join(shown, "\n")
}
