package gameproc

import (
	"net"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/renderqueue"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/rpc"
)

// This file has what a process needs in order to be copied, and to go on as the copy.

// Owns reports whether a file or a socket's address is the agent's, and not the game's.
func (p *Process) Owns(name string) bool {
	// The kernel's name for a file may lead through other folders.
	base := filepath.Base(name)
	own := []string{p.Config.Log, p.Config.Journal, p.Config.OwnerSocket, p.socket.Load().Path()}
	isOwn := slices.ContainsFunc(own, func(path string) bool { return filepath.Base(path) == base })
	return isOwn || strings.HasPrefix(base, renderqueue.BacklogPrefix)
}

// Rejoin makes a restored copy a process of its owner's, with a journal of its own. No request may be under way.
func (p *Process) Rejoin(config handoff.Config) error {
	p.Config = config
	owner, err := p.greetOwner()
	if err != nil {
		return err
	}
	p.watchOwner(owner)
	p.Journal.Close()
	return p.reopenJournal()
}

// Abandon closes a restored copy's share of the original's socket, whose file it leaves alone.
func (s *Socket) Abandon() {
	s.abandoned.Store(true)
	if listener, ok := s.listener.(*net.UnixListener); ok {
		listener.SetUnlinkOnClose(false)
	}
	s.Close()
}

// Abandoned reports whether Abandon has been called.
func (s *Socket) Abandoned() bool { return s.abandoned.Load() }

// SetSnapshots says what Snapshots is to return.
func (p *Process) SetSnapshots(status rpc.Snapshots) { p.snapshots.Store(&status) }

// Snapshots describes the game's snapshots. It is nil for a game that was started by hand.
func (p *Process) Snapshots() *rpc.Snapshots { return p.snapshots.Load() }
