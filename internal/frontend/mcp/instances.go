package mcp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/rpc"
)

// exitTimeout is short, as a client that is leaving soon kills the server.
const exitTimeout = 5 * time.Second

var toolWording = session.Wording{Launch: "launch", Pick: "instance", PickByPID: "instance"}

// instance is a game that the client has used, under the name that it knows it by.
type instance struct {
	*session.Session
	name string
	// ended is set while its process is known to have ended.
	ended atomic.Bool
	news  news
}

// instances is the games that one client has used. Its calls may run side by side.
type instances struct {
	calls session.Calls

	mu  sync.Mutex
	all []*instance
	// attached is nil unless attach has come after the last launch.
	attached *instance
	// launches counts the games that have been launched, which names them.
	launches int
}

func (s *instances) list() []*instance {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.all)
}

// known returns the latest game with a name or a pid, or nil.
func (s *instances) known(nameOrPID string) *instance {
	for _, game := range slices.Backward(s.list()) {
		if game.name == nameOrPID || strconv.Itoa(game.Record().PID) == nameOrPID {
			return game
		}
	}
	return nil
}

// find returns the game with a name or a pid. For "" that is the one attached to, or
// the only one that the client has used, or the only one that is running.
func (s *instances) find(ctx context.Context, nameOrPID string) (*instance, error) {
	if nameOrPID != "" {
		return s.findOrAttach(ctx, nameOrPID)
	}
	s.mu.Lock()
	attached := s.attached
	s.mu.Unlock()
	all := s.list()
	alive := slices.DeleteFunc(slices.Clone(all), func(game *instance) bool { return game.ended.Load() })
	switch {
	case attached != nil:
		return attached, nil
	case len(alive) == 1:
		return alive[0], nil
	case len(alive) > 1:
		return nil, ambiguous(alive)
	case len(all) > 0:
		// This one will say how it ended.
		return all[len(all)-1], nil
	default:
		return s.findOrAttach(ctx, "")
	}
}

func ambiguous(games []*instance) error {
	var names []string
	for _, game := range games {
		names = append(names, game.name)
	}
	return rpc.Errorf(rpc.KindAmbiguous, "there are %d games: %s; give instance, or attach to one, or exit the others",
		len(games), strings.Join(names, ", "))
}

// findOrAttach returns any game by its name or pid, or for "" the only one running.
func (s *instances) findOrAttach(ctx context.Context, nameOrPID string) (*instance, error) {
	if game := s.known(nameOrPID); game != nil {
		return game, nil
	}
	attached, err := session.Attach(session.AttachOptions{
		Selector:     session.Select(nameOrPID),
		Calls:        s.calls,
		Wording:      toolWording,
		CanSupervise: true,
	})
	if err != nil {
		return nil, err
	}
	record := attached.Record()
	pid := strconv.Itoa(record.PID)
	if game := s.known(pid); game != nil {
		attached.Close()
		return game, nil
	}
	game := &instance{Session: attached, name: cmp.Or(record.Name, pid)}
	game.skipOldOutput(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.all = append(s.all, game)
	return game, nil
}

// attach makes a game the one that calls with no instance go to.
func (s *instances) attach(game *instance) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.attached = game
}

// keep adds a game that has been launched, and names it if it has no name.
func (s *instances) keep(game *instance) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.launches++
	game.name = cmp.Or(game.name, fmt.Sprint("game", s.launches))
	s.all = append(s.all, game)
	s.attached = nil
}

// drop forgets a game, and ends it if the server has launched it.
func (s *instances) drop(game *instance) {
	s.mu.Lock()
	s.all = slices.DeleteFunc(s.all, func(other *instance) bool { return other == game })
	if s.attached == game {
		s.attached = nil
	}
	s.mu.Unlock()
	game.CloseWithin(min(s.calls.Deadline, exitTimeout))
}

func (s *instances) close() {
	var closing sync.WaitGroup
	for _, game := range s.list() {
		closing.Go(func() { s.drop(game) })
	}
	closing.Wait()
}
