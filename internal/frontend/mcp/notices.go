package mcp

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// Of what a game has printed since the last reply, noticeLines are shown that look
	// like errors, and as many of the latest.
	noticeLines     = 6
	noticeLineRunes = 200
)

// alarming tells an error by its words, as a game's two streams are one log.
var alarming = regexp.MustCompile(
	`(?i)err|fail|fatal|panic|warn|cannot|can't|unable|invalid|missing|not found|no such`)

// news is how much the agent has been told of a game.
type news struct {
	mu sync.Mutex
	// cursor is how far the agent has seen the log of the process with this pid.
	pid    int
	cursor int64
	// failure is the kind of failure that the agent knows the game to be in, or empty.
	failure rpc.Kind
}

// notices returns what has happened to any game since the last reply, less what the
// call's own error, which may be nil, says.
func (c *call) notices(callErr error) []string {
	games := c.games.list()
	if c.ownsGame {
		games = append(games, c.game)
	}
	var notices []string
	for _, game := range games {
		if game == c.game && envelope.IsGameLost(callErr) {
			game.news.setFailure(rpc.AsError(callErr, rpc.KindRefused).Kind)
		}
		notices = append(notices, game.notices(c.ctx)...)
	}
	return notices
}

func (n *news) setFailure(kind rpc.Kind) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.failure = kind
}

// skipOldOutput is for a game that has just been attached to. What it printed before is no news, but a crash is.
func (g *instance) skipOldOutput(ctx context.Context) {
	g.notices(ctx)
	g.news.setFailure("")
}

func (g *instance) notices(ctx context.Context) []string {
	g.news.mu.Lock()
	defer g.news.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, session.BriefDeadline)
	defer cancel()

	status, err := session.Call(ctx, g.Session, rpc.Status{})
	if err != nil {
		failure := rpc.AsError(err, rpc.KindNoGame)
		if failure.Kind == rpc.KindInterrupted {
			return nil
		}
		g.ended.Store(true)
		return g.failureNotice(failure)
	}
	g.ended.Store(false)
	notices := g.failureNotice(envelope.FailureIn(status))
	if lines := g.newOutput(ctx, status); len(lines) > 0 {
		notices = append(notices, fmt.Sprintf("Notice: %s printed:\n%s", g.name, digest(lines)))
	}
	return notices
}

// failureNotice tells of a failure once. failure is nil for a game that is well.
func (g *instance) failureNotice(failure *rpc.Error) []string {
	if failure == nil {
		g.news.failure = ""
		return nil
	}
	if failure.Kind == g.news.failure {
		return nil
	}
	g.news.failure = failure.Kind
	return []string{fmt.Sprintf("Notice: in %s, %s", g.name, words.Clip(failure.Error(), errorBudget))}
}

// newOutput returns what the game has printed that the agent has not seen.
func (g *instance) newOutput(ctx context.Context, status rpc.StatusResult) []rpc.LogLine {
	relaunched := g.news.pid != status.PID
	if relaunched {
		g.news.pid = status.PID
		g.news.cursor = 0
	}
	logs, err := session.Call(ctx, g.Session, rpc.Logs{Cursor: g.news.cursor})
	if err != nil {
		return nil
	}
	g.news.cursor = logs.Cursor
	if relaunched {
		// What the new process printed in its replay has been seen before.
		return nil
	}
	isTraceback := func(line rpc.LogLine) bool { return line.Tick == status.Tick && session.IsPanicLine(line) }
	if i := slices.IndexFunc(logs.Lines, isTraceback); i >= 0 && status.Phase == rpc.Crashed {
		// The agent has had the panic as an error or a notice.
		return logs.Lines[:i]
	}
	return logs.Lines
}

// digest returns the first lines that look like errors, and the latest lines.
func digest(lines []rpc.LogLine) string {
	split := max(0, len(lines)-noticeLines)
	var chosen []rpc.LogLine
	for _, line := range lines[:split] {
		if len(chosen) < noticeLines && alarming.MatchString(line.Text) {
			chosen = append(chosen, line)
		}
	}
	chosen = append(chosen, lines[split:]...)

	var shown []string
	for _, line := range chosen {
		shown = append(shown, words.Clip(line.String(), noticeLineRunes))
	}
	if len(chosen) < len(lines) {
		shown = append(shown, fmt.Sprintf("(and %d more, which logs has)", len(lines)-len(chosen)))
	}
	return strings.Join(shown, "\n")
}
