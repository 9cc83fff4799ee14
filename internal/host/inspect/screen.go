package inspect

import (
	"context"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// runningPoll and restingPoll are the waits between two checks for a new tick.
	runningPoll = 2 * time.Millisecond
	restingPoll = 15 * time.Millisecond
	// minInterval keeps a game that runs faster than real time from being looked at more than a display can show.
	minInterval = time.Second / 75
	// A game that is behind, or runs as fast as it can, is left alone for restFactor times as long as a look took.
	restFactor = 4
	// A game that has run no tick for stillTime has nothing that a look could hold up.
	stillTime = 200 * time.Millisecond
)

// Frame is the picture of one tick.
type Frame struct {
	Tick int64 `json:"tick"`
	// PNG is in base64.
	PNG string `json:"png"`
	// Inexact is set if the picture builds on earlier frames, not all of which were rendered.
	Inexact bool `json:"inexact,omitempty"`
}

// Capture returns a game's last picture. It never renders a long backlog, which would hold the game up.
func Capture(ctx context.Context, game Game) (Frame, error) {
	shot, err := Call(ctx, game, rpc.Screenshot{Base64: true, Quick: true})
	return Frame{Tick: shot.Tick, PNG: shot.Data, Inexact: shot.SkippedFrames > 0}, err
}

// Screen follows a game's picture. The game does nothing for it between two calls of Next, so a viewer
// that is slow sees fewer frames. Any goroutine may use it.
type Screen struct {
	game Game

	mu   sync.Mutex
	last look
}

// look is one capture of the screen.
type look struct {
	pid        int
	tick       int64
	start, end time.Time
}

// NewScreen returns a Screen that has seen nothing.
func NewScreen(game Game) *Screen { return &Screen{game: game} }

// Next waits for a tick that it has not returned yet, and for the game to have time for a look.
//
// A look at a game that skips Draw calls Draw, which may change the game. So unless mayDraw is set,
// Next waits for as long as the game skips it.
func (s *Screen) Next(ctx context.Context, mayDraw bool) (Frame, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var tick int64
	var tickSeenAt time.Time
	for {
		status, err := Call(ctx, s.game, rpc.Status{})
		if err != nil {
			return Frame{}, err
		}
		if status.Tick != tick {
			tick = status.Tick
			tickSeenAt = time.Now()
		}
		isStill := status.Phase != rpc.Running && time.Since(tickSeenAt) >= stillTime
		if (mayDraw || !status.SkipDraw) && s.last.isOutdated(status, isStill) {
			return s.capture(ctx, status.PID)
		}
		poll := restingPoll
		if status.Phase == rpc.Running {
			poll = runningPoll
		}
		if err := sleep(ctx, poll); err != nil {
			return Frame{}, err
		}
	}
}

func (s *Screen) capture(ctx context.Context, pid int) (Frame, error) {
	start := time.Now()
	frame, err := Capture(ctx, s.game)
	if err == nil {
		s.last = look{pid: pid, tick: frame.Tick, start: start, end: time.Now()}
	}
	return frame, err
}

// isOutdated reports whether it is time for the next look.
func (l look) isOutdated(now rpc.StatusResult, isStill bool) bool {
	isNew := now.PID != l.pid || now.Tick != l.tick
	canAnswer := now.Phase != rpc.Stalled && now.Phase != rpc.Relaunching
	if !isNew || !canAnswer || time.Since(l.start) < minInterval {
		return false
	}
	hasRested := time.Since(l.end) >= restFactor*l.end.Sub(l.start)
	return isStill || hasRested || l.hasCaughtUp(now)
}

// hasCaughtUp reports whether a game that runs in real time has made up for the time that the look took.
func (l look) hasCaughtUp(now rpc.StatusResult) bool {
	const defaultTPS = 60
	tps := now.TPS
	if tps <= 0 {
		tps = defaultTPS
	}
	due := int64(time.Since(l.start).Seconds() * float64(tps) * now.Speed)
	return now.Phase == rpc.Running && now.Tick-l.tick >= due
}
