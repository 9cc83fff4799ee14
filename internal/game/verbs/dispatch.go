// Package verbs answers the requests that reach a game.
//
// To add a verb, declare it in package rpc and add a file here whose init function
// registers its handler: with on, or with onRecorded if the verb's traits say Recorded. A
// handler runs on its connection's goroutine, and reaches the game through read or await.
// Input verbs are defined in package gestures instead.
package verbs

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/feedback"
	"github.com/ebipilot/ebipilot/internal/game/gameproc"
	"github.com/ebipilot/ebipilot/internal/game/gestures"
	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/internal/game/provenance"
	"github.com/ebipilot/ebipilot/internal/game/replay"
	"github.com/ebipilot/ebipilot/internal/game/sound"
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/game/tasks"
	"github.com/ebipilot/ebipilot/internal/game/tracer"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
	"github.com/ebipilot/ebipilot/rpc"
)

// Game is the parts that a handler can reach. It has no state of its own. Most of the parts
// belong to the game loop; their comments say what other goroutines may call.
type Game struct {
	Engine    loop.Engine
	Process   *gameproc.Process
	Socket    *gameproc.Socket
	Loop      *loop.Loop
	Gestures  *gestures.Player
	Screen    *gestures.Screen
	Sounds    *sound.Names
	Recorder  *replay.Recorder
	Root      *state.Game
	Frames    *FrameBuffer
	Coverage  *feedback.Counters
	Tracker   feedback.Tracker
	Discarder *Discarder
	// Exit asks the game to end, and ends its process if it has not by the deadline. Any
	// goroutine may call it.
	Exit func(deadline time.Duration)
	// Snapshot has a snapshot taken for a checkpoint, if that is possible, once the present tasks have begun.
	Snapshot func(checkpoint string)
	// ExpectStop is told the tick at which a step or an input that is beginning will end.
	ExpectStop func(tick int64)
	// Tracer is nil unless the game is in lockstep with others.
	Tracer *tracer.Tracer
	// Follower is nil unless the game is a replay that follows a value.
	Follower *provenance.Follower
}

// request is what a call has besides its verb's parameters.
type request struct {
	// name is what a stall in the request's work on the game loop is called.
	name   string
	caller tasks.Caller
	// unrecorded leaves what the request does out of the recording.
	unrecorded bool
	// looks is set if each of the request's tasks needs the last tick to have been drawn.
	looks bool
}

// handler answers one verb. Its result is of the type that the verb declares.
type handler func(*Game, request, catalog.Params) (result any, err error)

var handlers = map[*catalog.Verb]handler{}

// on makes handle the handler of the verb whose parameters it takes.
func on[P rpc.Request[R], R any](handle func(*Game, request, P) (R, error)) {
	var zero P
	handlers[catalog.Of(zero)] = func(g *Game, r request, params catalog.Params) (any, error) {
		return handle(g, r, params.(P))
	}
}

// handlerOf returns a verb's handler, or nil.
func handlerOf(verb *catalog.Verb) handler {
	if handle, found := handlers[verb]; found {
		return handle
	}
	if gestures.Defined(verb) && verb.Result == reflect.TypeFor[rpc.Ack]() {
		return playGesture
	}
	return nil
}

var errByHand = errors.New("this game was started by hand, so its input is not kept and nothing can start it again; " +
	`start it with "ebipilot launch"`)

// Handle answers one call. Any goroutine may call it, except the game loop's.
func (g *Game) Handle(call wire.Call) (json.RawMessage, *wire.Error) {
	if result, ok := answerCompat(call.Method); ok {
		return result, nil
	}
	return envelope.Answer(call, adaptCompat, g.Loop.Tick, func(decoded envelope.Request) (any, error) {
		if catalog.IsForOwner(decoded.Params) {
			return nil, referToOwner(g, decoded.Verb)
		}
		if g.Process.LibraryMode {
			if err := checkUnpatched(decoded.Params); err != nil {
				return nil, err
			}
		}
		r := request{
			name:       "the command " + decoded.Verb.Name,
			caller:     tasks.Caller{Request: &tasks.Request{}, Deadline: decoded.Deadline, Gone: call.Gone},
			unrecorded: decoded.NoRecord,
		}
		handle := handlerOf(decoded.Verb)
		return handle(g, r, decoded.Params)
	})
}

func referToOwner(g *Game, verb *catalog.Verb) error {
	control := g.Process.Config.Control
	if control == "" {
		return errByHand
	}
	return fmt.Errorf("the game's owner answers %s; send it to %s", verb.Name, control)
}

// reply returns the part of a result that every one has. Any goroutine may call it.
func (g *Game) reply() rpc.Reply { return rpc.Reply{Tick: g.Loop.Tick()} }

// ack returns the result of a verb that has nothing to say but that it worked. Any
// goroutine may call it.
func (g *Game) ack() rpc.Ack { return rpc.Ack{Reply: g.reply(), Success: true} }
