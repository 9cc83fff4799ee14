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

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// session is the games that one client has used. Its calls may run side by side.
type session struct {
	deadline time.Duration

	mu       sync.Mutex
	games    []*instance
	attached *instance // Nil unless attach has come after the last launch.
	launches int
}

// instance is a game, through all of its processes.
type instance struct {
	name   string
	client *rpc.Client
	own    *launch.Game // Nil if it is someone else's.
	pid    atomic.Int64
	// over is set once its process is known to have ended.
	over atomic.Bool
	news news
}

func (s *session) instances() []*instance {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.games)
}

func (s *session) known(name string) *instance {
	for _, g := range slices.Backward(s.instances()) {
		if g.name == name || fmt.Sprint(g.pid.Load()) == name {
			return g
		}
	}
	return nil
}

// find returns the game with a name or a pid. For "" that is the one attached to,
// or the only one that this session knows, or the only one that is running.
func (s *session) find(ctx context.Context, name string) (*instance, error) {
	if name != "" {
		return s.reach(ctx, name)
	}
	s.mu.Lock()
	attached := s.attached
	s.mu.Unlock()
	all := s.instances()
	alive := slices.DeleteFunc(slices.Clone(all), func(g *instance) bool { return g.over.Load() })
	switch {
	case attached != nil:
		return attached, nil
	case len(alive) == 1:
		return alive[0], nil
	case len(alive) > 1:
		var names []string
		for _, g := range alive {
			names = append(names, g.name)
		}
		return nil, rpc.Errorf(rpc.KindAmbiguous, "there are %d games: %s; give instance, or attach to one, or exit the others", len(alive), strings.Join(names, ", "))
	case len(all) > 0:
		return all[len(all)-1], nil // It will say how it ended.
	}
	return s.reach(ctx, "")
}

// asTools turns the command's advice into the server's.
var asTools = strings.NewReplacer(`"ebipilot launch TARGET"`, "launch", "--pid or --game", "instance", "only --pid", "only instance", "--pid ", "", "--game ", "")

// reach returns a game by its name or pid, or for "" the only one running.
func (s *session) reach(ctx context.Context, name string) (*instance, error) {
	if g := s.known(name); g != nil {
		return g, nil
	}
	selector := locate.Selector{Name: name}
	if pid, err := strconv.Atoi(name); err == nil {
		selector = locate.Selector{PID: pid}
	}
	found, err := locate.Find(selector)
	if err != nil {
		failure := *rpc.AsError(err, rpc.KindNoGame)
		failure.Message = asTools.Replace(failure.Message)
		return nil, &failure
	}
	if g := s.known(fmt.Sprint(found.PID)); g != nil {
		return g, nil
	}
	g := &instance{name: cmp.Or(found.Name, fmt.Sprint(found.PID))}
	if g.client, err = found.Connect(s.deadline); err != nil {
		return nil, err
	}
	g.notices(ctx) // What it printed before is no news.
	g.news.told = ""
	s.mu.Lock()
	defer s.mu.Unlock()
	s.games = append(s.games, g)
	return g, nil
}

// start launches a game that is not yet one of the session's.
func (s *session) start(ctx context.Context, o launch.Options) (g *instance, err error) {
	o.PrivateHome, o.Timeout = true, s.deadline
	g = &instance{name: o.Name}
	if g.own, err = launch.Start(ctx, o); err != nil {
		return nil, err
	}
	g.pid.Store(int64(g.own.Record().PID))
	if g.client, err = g.own.Connect(s.deadline); err != nil {
		g.own.Close(s.deadline)
		return nil, err
	}
	return g, nil
}

// keep makes a game that has been started one of the session's.
func (s *session) keep(g *instance) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.launches++
	g.name = cmp.Or(g.name, fmt.Sprint("game", s.launches))
	s.games, s.attached = append(s.games, g), nil
}

// drop forgets a game, and ends it if it is the session's own.
func (s *session) drop(g *instance) {
	s.mu.Lock()
	if s.games = slices.DeleteFunc(s.games, func(other *instance) bool { return other == g }); s.attached == g {
		s.attached = nil
	}
	s.mu.Unlock()
	_ = g.client.Close()
	if g.own != nil {
		g.own.Close(min(s.deadline, exitPatience))
	}
}

// exitPatience is short, as a client that is leaving soon kills the server.
const exitPatience = 5 * time.Second

func (s *session) close() {
	var closing sync.WaitGroup
	for _, g := range s.instances() {
		closing.Go(func() { s.drop(g) })
	}
	closing.Wait()
}

// record returns where the game's files are.
func (g *instance) record() (rundir.Record, error) {
	if g.own != nil {
		return g.own.Record(), nil
	}
	found, err := locate.Find(locate.Selector{PID: int(g.pid.Load())})
	return found.Record, err
}
