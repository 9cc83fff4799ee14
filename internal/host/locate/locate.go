// Package locate finds the game that a command means, and explains its absence.
package locate

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// ownerPatience is how long an owner has to record how its game ended.
	ownerPatience = 5 * time.Second
	// A game that ended is remembered, with its log, within these limits.
	keepEnded    = 20
	keepEndedFor = 24 * time.Hour
)

// Selector says which game is meant. The zero value means the environment's,
// or else the only one running.
type Selector struct {
	PID    int
	Name   string
	Socket string
}

// Game is a game that is running or is remembered.
type Game struct {
	rundir.Record
	// Alive is set if it answers on its socket. A game with neither that nor
	// an End is ending.
	Alive bool

	dir rundir.Dir
}

// Games lists the games in dir, oldest first, and clears away what dead
// processes have left.
func Games(dir rundir.Dir) ([]Game, error) {
	records, err := dir.Records()
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindNoGame)
	}
	slices.SortFunc(records, func(a, b rundir.Record) int { return b.Started.Compare(a.Started) })
	var games []Game
	ended := 0
	for _, r := range records {
		g := Game{Record: r, dir: dir, Alive: r.End == nil && osproc.Alive(r.PID) && rundir.Listening(r.Socket)}
		// If a later game has its socket, the pid is another process's by now.
		g.Alive = g.Alive && !slices.ContainsFunc(games, func(later Game) bool { return later.Alive && later.Socket == r.Socket })
		if r.End == nil && !g.Alive && !rundir.Listening(r.OwnerSocket) {
			// Its owner may have written the End and left since it was read.
			if g.Record, _ = dir.Load(r.PID); g.End == nil {
				dir.Forget(r)
				continue
			}
		}
		if g.End != nil {
			if ended++; ended > keepEnded || time.Since(g.End.Time) > keepEndedFor {
				dir.Forget(r)
				continue
			}
		}
		games = append(games, g)
	}
	sweep(dir)
	slices.Reverse(games)
	return games, nil
}

// Find returns the game that s selects, which may have ended. Every error is
// an *rpc.Error.
func Find(s Selector) (Game, error) {
	if s.PID == 0 && s.Name == "" {
		s.Socket = cmp.Or(s.Socket, rundir.SocketFromEnv())
	} else {
		s.Socket = ""
	}
	dir, err := rundir.Open()
	if err != nil && s.Socket == "" {
		return Game{}, rpc.AsError(err, rpc.KindNoGame)
	}
	var games []Game
	if err == nil {
		if games, err = Games(dir); err != nil {
			return Game{}, err
		}
	}
	if s.Socket != "" {
		if s.Socket, err = filepath.Abs(s.Socket); err != nil {
			return Game{}, rpc.AsError(err, rpc.KindUsage)
		}
	}

	matches := slices.DeleteFunc(slices.Clone(games), func(g Game) bool { return !s.matches(g) })
	alive := slices.DeleteFunc(slices.Clone(matches), func(g Game) bool { return !g.Alive })
	switch {
	case len(alive) == 1:
		return alive[0], nil
	case len(alive) > 1:
		return Game{}, rpc.Errorf(rpc.KindAmbiguous, "%d games are running; pick one with --pid or --game:\n%s", len(alive), describe(alive))
	case s.Socket != "" && rundir.Listening(s.Socket):
		return Game{Record: rundir.Record{Socket: s.Socket}, Alive: true}, nil
	}
	for _, g := range slices.Backward(matches) {
		if g = g.settled(); g.End != nil {
			return g, nil
		}
	}
	return Game{}, s.notFound(games)
}

func (s Selector) matches(g Game) bool {
	switch {
	case s.Socket != "":
		return g.Socket == s.Socket
	case s.PID != 0 || s.Name != "":
		return (s.PID == 0 || g.PID == s.PID) && (s.Name == "" || g.Name == s.Name)
	}
	return g.Owner != rundir.OwnerTest && (g.End == nil || !g.End.Superseded)
}

func (s Selector) notFound(games []Game) error {
	games = slices.DeleteFunc(games, func(g Game) bool { return !g.Alive })
	var names []string
	for _, g := range games {
		names = append(names, g.Name)
	}
	message := "no game is running"
	switch {
	case s.Socket != "":
		if err := rundir.CheckSocket(s.Socket); err != nil {
			return rpc.AsError(err, rpc.KindNoGame)
		}
		message = "no game is listening on " + s.Socket
	case s.Name != "":
		message = fmt.Sprintf("no game is named %q%s", s.Name, words.Hint(s.Name, names))
	case s.PID != 0:
		message = fmt.Sprintf("no game has pid %d", s.PID)
	case len(games) > 0:
		message = "no game is running but those of tests, which only --pid picks"
	}
	if len(games) == 0 {
		return rpc.Errorf(rpc.KindNoGame, `%s; start one with "ebipilot launch TARGET"`, message)
	}
	return rpc.Errorf(rpc.KindNoGame, "%s\nRunning now:\n%s", message, describe(games))
}

func describe(games []Game) string {
	var lines []string
	for _, g := range games {
		line := fmt.Sprintf("  --pid %d  %s", g.PID, g.Target)
		if g.Name != "" {
			line += fmt.Sprintf("  (--game %s)", g.Name)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// settled waits until the owner of a game that is ending has recorded how, or
// has removed its record.
func (g Game) settled() Game {
	if g.OwnerSocket == "" || g.End != nil {
		return g
	}
	realtime.Poll(ownerPatience, time.Millisecond, func() bool {
		ownerThere := rundir.Listening(g.OwnerSocket)
		r, there := g.dir.Load(g.PID)
		g.End = r.End
		return !there || r.End != nil || !ownerThere
	})
	return g
}
