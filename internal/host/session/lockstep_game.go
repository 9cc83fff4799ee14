package session

import (
	"cmp"
	"context"
	"encoding/json"
	"net"
	"sync"

	"github.com/ebipilot/ebipilot/internal/host/history/lockstep"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// lockstepGame is one run in lockstep, through all the processes that its script
// gives it. It implements lockstep.Game. One goroutine uses it, and must stop and close it.
type lockstepGame struct {
	// running ends, by cancel, when the game is stopped. That ends all of workers.
	running context.Context
	cancel  context.CancelFunc
	workers sync.WaitGroup

	// joined is closed once a process has connected.
	joined   chan struct{}
	messages chan linkMessage
	// link is that of the process which sent the last message.
	link *trace.Link

	// launched is closed once session or launchErr is set.
	launched  chan struct{}
	session   *Session
	launchErr error

	// played is closed once outcome and ended are set.
	played  chan struct{}
	outcome script.Outcome
	ended   lockstep.Ended

	// status is the game's once it has been stopped, or nil if it had gone.
	status *rpc.StatusResult
}

type linkMessage struct {
	from  *trace.Link
	reply trace.Reply
}

// startInLockstep begins to launch a game, with a socket of its own for b.lockstep.
func startInLockstep(ctx context.Context, b Built) (*lockstepGame, error) {
	dir, err := rundir.Open()
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindNoGame)
	}
	claim, err := dir.Claim()
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindNoGame)
	}
	b.lockstep.Socket = claim.Socket
	g := &lockstepGame{
		joined:   make(chan struct{}),
		messages: make(chan linkMessage, 1),
		launched: make(chan struct{}),
		played:   make(chan struct{}),
	}
	g.running, g.cancel = context.WithCancel(ctx)
	g.workers.Go(func() {
		<-g.running.Done()
		_ = claim.Listener.Close()
	})
	g.workers.Go(func() { g.accept(claim.Listener) })
	g.workers.Go(func() {
		defer close(g.launched)
		g.session, g.launchErr = b.Launch(g.running)
	})
	return g, nil
}

func (g *lockstepGame) accept(listener net.Listener) {
	noteJoined := sync.OnceFunc(func() { close(g.joined) })
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		g.workers.Go(func() { g.read(conn, noteJoined) })
	}
}

// read passes on the messages of one process. Hanging up lets a process that waits go on.
func (g *lockstepGame) read(conn net.Conn, noteJoined func()) {
	hangUp := func() { _ = conn.Close() }
	defer hangUp()
	defer context.AfterFunc(g.running, hangUp)()
	link := trace.NewLink(conn)
	// Other commands connect only to see that this process is alive, and send nothing.
	if _, err := link.ReceiveReply(); err != nil {
		return
	}
	noteJoined()
	for {
		reply, err := link.ReceiveReply()
		if err != nil {
			return
		}
		select {
		case g.messages <- linkMessage{from: link, reply: reply}:
		case <-g.running.Done():
			return
		}
	}
}

// joins waits until it is known whether the game runs in lockstep. One that does says so as its
// process starts, long before its launch is over.
func (g *lockstepGame) joins() bool {
	select {
	case <-g.joined:
		return true
	case <-g.launched:
	}
	select {
	case <-g.joined:
		return true
	default:
		return false
	}
}

func (g *lockstepGame) awaitLaunch() error {
	<-g.launched
	return g.launchErr
}

// play starts the script, once the game is launched.
func (g *lockstepGame) play(steps *script.Script, player *meetingPlayer) {
	g.workers.Go(func() {
		defer close(g.played)
		g.outcome, g.ended.Failure = steps.RunOn(g.running, player, nil)
		if !isStuckOrGone(g.ended.Failure) {
			player.meet(g.running, trace.AfterScript)
		}
		g.ended.Unreported = !player.reported
	})
}

func isStuckOrGone(failure error) bool {
	return failure != nil && (envelope.IsGameLost(failure) || rpc.AsError(failure, rpc.KindIO).Kind == rpc.KindStalled)
}

// Send ignores an error, as a game that has gone fails its script, and Receive says so.
func (g *lockstepGame) Send(request trace.Request) { _ = g.link.SendRequest(request) }

// Receive implements lockstep.Game.
func (g *lockstepGame) Receive(ctx context.Context) (trace.Reply, error) {
	select {
	case m := <-g.messages:
		g.link = m.from
		return m.reply, nil
	case <-g.played:
		return trace.Reply{}, cmp.Or(ctx.Err(), error(&g.ended))
	case <-ctx.Done():
		return trace.Reply{}, ctx.Err()
	}
}

// stop ends the script and the lockstep, and leaves the game to be asked.
func (g *lockstepGame) stop(ctx context.Context) {
	g.cancel()
	g.workers.Wait()
	if g.session == nil {
		return
	}
	if status, err := Call(ctx, g.session, rpc.Status{}); err == nil {
		g.status = &status
	}
}

// close ends a game that has been stopped.
func (g *lockstepGame) close() {
	if g.session == nil {
		return
	}
	if g.status != nil && g.status.Phase == rpc.Stalled {
		g.session.Kill()
	}
	g.session.Close()
}

// meetingPlayer plays a script's steps, and has the game report wherever a tick's report would come too late.
type meetingPlayer struct {
	session *Session
	// game is what the steps are given to. It leads to session.
	game       script.Game
	afterSteps bool
	// reported is true if the game has told of all its ticks, and of its state after them.
	reported bool
}

func (p *meetingPlayer) Do(ctx context.Context, params rpc.Params) (json.RawMessage, error) {
	_, isExit := params.(rpc.Exit)
	if isExit || relaunches(params) {
		p.meet(ctx, trace.BeforeLeaving)
	}
	if isExit {
		return p.game.Do(ctx, params)
	}
	p.reported = false
	result, err := p.game.Do(ctx, params)
	if err == nil && p.afterSteps {
		p.meet(ctx, trace.AfterStep)
	}
	return result, err
}

// meet has no error. If the game has gone, either the next step fails, or there is none.
func (p *meetingPlayer) meet(ctx context.Context, stop trace.Stop) {
	if _, err := p.session.Do(ctx, catalog.Meet{Stop: string(stop)}); err == nil {
		p.reported = stop.IsLast()
	}
}

// relaunches reports whether a step gives the game a new process.
func relaunches(params rpc.Params) bool {
	switch call := params.(type) {
	case rpc.Step:
		return call.Back > 0
	case rpc.Restart, rpc.Rewind, rpc.Reload:
		return true
	}
	return false
}
