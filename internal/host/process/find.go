package process

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Selector says which game is meant. The zero value means the game on the socket that
// the environment names, or else the only one running.
type Selector struct {
	PID    int
	Name   string
	Socket string
}

// Wording is how a front end's users launch and pick games, for the advice in messages.
type Wording struct {
	// Launch completes "start one with".
	Launch string
	// Pick completes "pick one with", and PickByPID "which only ... picks".
	Pick, PickByPID string
	// PIDPrefix and NamePrefix come before a pid and a name in a list of games.
	PIDPrefix, NamePrefix string
}

// Find returns the game that a selector means, which may have ended. Every error is an *rpc.Error.
func Find(selector Selector, wording Wording) (Found, error) {
	selector, err := selector.resolved()
	if err != nil {
		return Found{}, rpc.AsError(err, rpc.KindUsage)
	}
	games, err := selector.candidates()
	if err != nil {
		return Found{}, rpc.AsError(err, rpc.KindNoGame)
	}
	matches := filter(games, selector.matches)
	running := filter(matches, Found.IsRunning)
	switch {
	case len(running) == 1:
		return running[0], nil
	case len(running) > 1:
		return Found{}, rpc.Errorf(rpc.KindAmbiguous, "%d games are running; pick one with %s:\n%s",
			len(running), wording.Pick, wording.list(running))
	case selector.Socket != "" && rundir.Listening(selector.Socket):
		return Found{Record: rundir.Record{Socket: selector.Socket}, Alive: true}, nil
	}
	for _, game := range slices.Backward(matches) {
		game = game.awaitEnd()
		if game.End != nil {
			return game, nil
		}
	}
	return Found{}, selector.notFound(filter(games, Found.IsRunning), wording)
}

func filter(games []Found, keep func(Found) bool) []Found {
	return slices.DeleteFunc(slices.Clone(games), func(game Found) bool { return !keep(game) })
}

// resolved returns the selector with an absolute Socket if that is what counts, and else with none.
func (s Selector) resolved() (Selector, error) {
	if s.PID != 0 || s.Name != "" {
		s.Socket = ""
		return s, nil
	}
	socket := cmp.Or(s.Socket, rundir.SocketFromEnv())
	if socket == "" {
		return s, nil
	}
	absolute, err := filepath.Abs(socket)
	return Selector{Socket: absolute}, err
}

// candidates returns the games in the runtime folder. A socket can do without that folder.
func (s Selector) candidates() ([]Found, error) {
	dir, err := rundir.Open()
	if err != nil && s.Socket != "" {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return Games(dir)
}

func (s Selector) matches(game Found) bool {
	switch {
	case s.Socket != "":
		return game.Socket == s.Socket
	case s.PID != 0 || s.Name != "":
		return (s.PID == 0 || game.PID == s.PID) && (s.Name == "" || game.Name == s.Name)
	default:
		superseded := game.End != nil && game.End.Superseded
		return game.Owner != rundir.OwnerTest && !superseded
	}
}

func (s Selector) notFound(running []Found, wording Wording) error {
	message := "no game is running"
	switch {
	case s.Socket != "":
		if err := rundir.CheckSocket(s.Socket); err != nil {
			return rpc.AsError(err, rpc.KindNoGame)
		}
		message = "no game is listening on " + s.Socket
	case s.Name != "":
		var names []string
		for _, game := range running {
			names = append(names, game.Name)
		}
		message = fmt.Sprintf("no game is named %q%s", s.Name, words.DidYouMean(s.Name, names))
	case s.PID != 0:
		message = fmt.Sprintf("no game has pid %d", s.PID)
	case len(running) > 0:
		message = fmt.Sprintf("no game is running but those of tests, which only %s picks", wording.PickByPID)
	}
	if len(running) == 0 {
		return rpc.Errorf(rpc.KindNoGame, "%s; start one with %s", message, wording.Launch)
	}
	return rpc.Errorf(rpc.KindNoGame, "%s\nRunning now:\n%s", message, wording.list(running))
}

func (w Wording) list(games []Found) string {
	var lines []string
	for _, game := range games {
		line := fmt.Sprintf("  %s%d  %s", w.PIDPrefix, game.PID, game.Target)
		if game.Name != "" {
			line += fmt.Sprintf("  (%s%s)", w.NamePrefix, game.Name)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
