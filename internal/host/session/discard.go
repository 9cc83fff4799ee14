package session

import (
	"context"
	"encoding/json"
	"math"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// discardAfter is how many ticks after a script's last look the game starts to discard its
// drawing. A shorter script would gain little, and if it fails its picture is then its own.
const discardAfter = 600

// discardingGame plays a script on a game that nothing else will look at, and has the game
// discard its drawing once the script has no more looks. Whether the game itself will read
// pixels cannot be known. If it does, it ends, and the script starts over with nothing discarded.
type discardingGame struct {
	session *Session
	// conditions are those that the config file names.
	conditions expr.Names
	// looksLeft counts the steps that are still to run, by what they see.
	looksLeft map[catalog.Sight]int64
	// seen is the most that the game has been told will still be looked at.
	seen catalog.Sight
	// played has the calls so far, unless gaveUp is set.
	played []rpc.Params
	gaveUp bool
}

// discarding returns what to play a script on. That is the session itself if the script cannot start over.
func (s *Session) discarding(steps *script.Script) script.Game {
	// A config file that is faulty fails the steps that use it.
	config, _ := s.config()
	g := &discardingGame{
		session:    s,
		conditions: config.Conditions,
		looksLeft:  map[catalog.Sight]int64{},
		seen:       catalog.SeesPixels,
	}
	for params, times := range steps.Calls() {
		if !canBeRepeated(params) {
			return s
		}
		sight := sightOf(params, g.conditions)
		g.looksLeft[sight] += min(times, math.MaxInt64-g.looksLeft[sight])
	}
	return g
}

// canBeRepeated is false of the verbs that replace the process, let it run freely, or look at later ticks.
func canBeRepeated(params rpc.Params) bool {
	switch params.(type) {
	case rpc.Resume, rpc.Frames:
		return false
	}
	return !catalog.IsForOwner(params)
}

func (g *discardingGame) Do(ctx context.Context, params rpc.Params) (json.RawMessage, error) {
	if g.gaveUp {
		return g.session.Do(ctx, params)
	}
	g.announce(ctx)
	g.looksLeft[sightOf(params, g.conditions)]--
	result, err := g.session.Do(ctx, params)
	if !hasReadDiscarded(err) {
		g.played = append(g.played, params)
		return result, err
	}
	if err := g.startOver(ctx); err != nil {
		return nil, err
	}
	return g.session.Do(ctx, params)
}

// announce tells the game if less will be looked at than it was last told.
func (g *discardingGame) announce(ctx context.Context) {
	seen := catalog.SeesPixels
	for seen > catalog.SeesNothing && g.looksLeft[seen] <= 0 {
		seen--
	}
	if seen == g.seen {
		return
	}
	g.seen = seen
	// A game that refuses, as one of an older release does, only keeps its drawing.
	_, _ = g.session.Do(ctx, catalog.Discard{Seen: seen, After: discardAfter})
}

func hasReadDiscarded(err error) bool {
	if err == nil {
		return false
	}
	cause := rpc.AsError(err, rpc.KindRefused).Cause
	return cause != nil && cause.Kind == handoff.CauseDiscarded
}

// startOver takes a new process to where the last one was before its last call.
func (g *discardingGame) startOver(ctx context.Context) error {
	g.gaveUp = true
	if err := g.session.owner().StartOver(ctx); err != nil {
		return err
	}
	for _, params := range g.played {
		if _, err := g.session.Do(ctx, params); err != nil {
			return err
		}
	}
	return nil
}

// HasDiscarded reports whether the game has thrown some of its drawing away, so that only a
// replay has its pictures. If it has not, it will not start to.
func (s *Session) HasDiscarded(ctx context.Context) bool {
	result, err := Call(ctx, s, catalog.Discard{Seen: catalog.SeesPixels})
	return err == nil && result.Discarded
}
