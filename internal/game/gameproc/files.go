package gameproc

import (
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
)

// OpenFiles opens the trace and the journal, if Config names them. It also pins the view
// that the game is to start with, since a game may ask for that before RunGame. Call it
// before the game runs.
func (p *Process) OpenFiles() error {
	p.Pin(p.Config.Desktop)
	if err := p.openTrace(); err != nil {
		return err
	}
	if p.Config.Journal == "" {
		return nil
	}
	return p.openJournal()
}

func (p *Process) openTrace() error {
	var err error
	switch {
	case p.Config.Lockstep != nil && p.Runtime.Current().Files:
		// Without sandboxes, runs that are side by side would share their files.
		p.Lockstep, err = trace.Join(p.Config.Lockstep.Socket)
	case p.Config.Trace != "":
		p.Trace, err = trace.Open(p.Config.Trace)
	}
	return err
}

func (p *Process) openJournal() error {
	if err := p.reopenJournal(); err != nil {
		return err
	}
	p.pinFirstView()
	return nil
}

// pinFirstView pins the view that the journal starts with.
func (p *Process) pinFirstView() {
	for _, entry := range p.past.Before(1).Entries {
		if entry.View != nil {
			p.Pin(p.Config.Desktop.Over(*entry.View))
		}
	}
}

// reopenJournal is openJournal for a game that is past its first view.
func (p *Process) reopenJournal() error {
	past, err := journal.Read(p.Config.Journal, 0)
	if err != nil {
		return err
	}
	p.past = &past
	p.Journal, err = journal.Open(p.Config.Journal)
	return err
}

// TakePast returns what the journal held at launch, or nil if there is no journal. It lets
// go of that, so that its memory is freed after the replay. It belongs to the game loop.
func (p *Process) TakePast() *journal.Journal {
	past := p.past
	p.past = nil
	return past
}
