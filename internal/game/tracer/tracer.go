// Package tracer is the game's side of a verification in lockstep. It sums up each tick in hashes,
// stops when it has run the ticks that it was asked for, and answers questions while it stands.
// trace.Lockstep describes the messages.
package tracer

import (
	"encoding/json"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/determinism"
	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/internal/game/sound"
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
)

// readingState is what a stall in that work is called.
const readingState = "the reading of the state"

// Game is the parts that a Tracer reads.
type Game struct {
	Engine  loop.Engine
	Loop    *loop.Loop
	Root    *state.Game
	Runtime determinism.Runtime
	// Sound returns nil until the game has a sound device.
	Sound func() *sound.Device
}

// Tracer keeps one game in lockstep. Its methods belong to the game loop, and are called in a frame.
type Tracer struct {
	game  Game
	scope state.Scope
	// whole reads the whole state.
	whole func() json.RawMessage
	// link is nil once the host has hung up.
	link *trace.Link

	// request is what the game is doing, since the time started, and report is what has come of it so far.
	request trace.Request
	started time.Duration
	report  trace.Report
}

// New returns the tracer of a game that has yet to run its first tick.
func New(link *trace.Link, config trace.Lockstep, game Game) *Tracer {
	t := &Tracer{game: game, link: link, request: trace.FirstRequest, started: realtime.Elapsed()}
	t.whole = game.Root.Whole
	if config.OtherBuild {
		t.whole = game.Root.WholeWithMapsMarked
	}
	// The host has parsed these paths too, and starts no game if one is malformed.
	t.scope.Ignore, _ = expr.ParsePatterns(config.Ignore)
	t.scope.Only, _ = expr.ParsePatterns(config.Only)
	return t
}

// EndTick notes the tick that has just run. After the last that was asked for, it waits for the host.
func (t *Tracer) EndTick() {
	if t.link == nil {
		return
	}
	nth := int64(len(t.report.Ticks)) + 1
	t.report.Ticks = append(t.report.Ticks, t.digest(t.request.HashesState(nth)))
	if nth >= t.request.Ticks {
		t.stand()
	}
}

// Meet reports between two ticks, and waits for the host.
func (t *Tracer) Meet(stop trace.Stop) {
	if t.link == nil {
		return
	}
	present := t.digest(stop.IsLast())
	t.report.Stop = stop
	t.report.Between = &present
	t.stand()
}

func (t *Tracer) digest(withState bool) trace.Digest {
	d := trace.Digest{Tick: t.game.Loop.Tick(), Drawn: t.game.Loop.Drawn(), Hashed: withState}
	d.Random, _ = t.game.Runtime.Drawn()
	d.Takes = t.game.Runtime.Takes()
	if device := t.game.Sound(); device != nil {
		d.Sound = device.Hash()
	}
	if d.Drawn {
		d.Commands = t.game.Engine.PictureHash()
	}
	if withState {
		start := realtime.Elapsed()
		d.State = t.hashState()
		t.report.Hashing += realtime.Elapsed() - start
	}
	return d
}

func (t *Tracer) hashState() (hash statetree.Hash) {
	t.game.Loop.Watch(readingState, func() { hash = t.game.Root.Hash(t.scope) })
	return hash
}

// stand sends the report, and answers the host until that asks for more ticks or hangs up.
func (t *Tracer) stand() {
	t.report.Playing = realtime.Elapsed() - t.started - t.report.Hashing
	request, err := t.exchange(trace.Reply{Report: t.report})
	for err == nil && request.Ask != trace.AskTicks {
		request, err = t.exchange(t.answer(request.Ask))
	}
	if err != nil {
		t.link = nil
	}
	t.request = request
	t.started = realtime.Elapsed()
	t.report = trace.Report{Ticks: t.report.Ticks[:0]}
}

// exchange sends a reply and waits for the next request, which comes when the slowest run is ready.
func (t *Tracer) exchange(reply trace.Reply) (request trace.Request, err error) {
	// The reply may have pixels that were never read. The host sees the game end instead.
	if err := t.game.Engine.Failure(); err != nil {
		return trace.Request{}, err
	}
	t.game.Loop.Hold(func() {
		if err = t.link.SendReply(reply); err == nil {
			request, err = t.link.ReceiveRequest()
		}
	})
	return request, err
}

func (t *Tracer) answer(ask trace.Ask) trace.Reply {
	var reply trace.Reply
	start := realtime.Elapsed()
	switch ask {
	case trace.AskState:
		t.game.Loop.Watch(readingState, func() { reply.State = t.whole() })
	case trace.AskPixels:
		// The picture may build on every frame so far, none of which has been rendered.
		t.game.Loop.Hold(func() { reply.Pixels = trace.PixelsOf(t.game.Engine.Screen(false)) })
	default:
		t.hashState()
	}
	reply.Took = realtime.Elapsed() - start
	return reply
}
