package agent

import (
	"errors"
	"fmt"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/rpc"
)

// keepFailures is how many of a replay's failed calls are reported.
const keepFailures = 5

// replay is what is left to play of the journal that a game was launched with.
// Until it is over, that is all the input there is.
type replay struct {
	journal.Journal
	real *journal.Real // For the next tick.
}

// openFiles takes up the files that the owner has named.
func (p *process) openFiles() (err error) {
	if p.config.Trace != "" {
		if p.trace, err = trace.Open(p.config.Trace); err != nil {
			return err
		}
	}
	if p.config.Journal == "" {
		return nil
	}
	past, err := journal.Read(p.config.Journal, 0)
	if err != nil {
		return err
	}
	p.replay = &replay{Journal: past}
	for _, e := range past.Before(1).Entries {
		if e.View != nil {
			p.pin(p.config.Desktop.Over(*e.View))
		}
	}
	p.journal, err = journal.Open(p.config.Journal)
	return err
}

// catchUp plays the entries that came after the ticks run so far.
func (a *Agent) catchUp() {
	r, tick := a.replay, a.tick.Load()
	if r == nil {
		return
	}
	for ; len(r.Entries) > 0 && r.Entries[0].Tick <= tick; r.Entries = r.Entries[1:] {
		switch e := r.Entries[0]; {
		case e.Op != nil:
			a.devices.Do(*e.Op)
		case e.Real != nil:
			r.real = e.Real
		case e.View != nil:
			a.recorder.view = *e.View
		case e.Mode != nil:
			a.recorder.mode = *e.Mode
			inputmode.Set(*e.Mode)
		case e.Call != nil:
			if err := a.callAgain(*e.Call); err != nil && len(a.replayFailures) < keepFailures {
				a.replayFailures = append(a.replayFailures, fmt.Sprintf("the %s at tick %d: %s", e.Call.Verb, tick, rpc.AsError(err, rpc.KindRefused).Message))
			}
		}
	}
	if tick >= r.Tick {
		a.replay = nil
		a.notePlatform()
	}
}

func (a *Agent) callAgain(call journal.Call) error {
	params, err := call.Decode()
	if err != nil {
		return err
	}
	switch p := params.(type) {
	case rpc.Set:
		return a.write(p)
	case rpc.Resize:
		a.engine.Resize(p.Width, p.Height)
		return nil
	case rpc.Speed:
		a.engine.SetTPS(*p.TPS)
		return nil
	case rpc.Custom:
		_, err := (&commandCall{agent: a, deadline: rpc.DefaultDeadline}).start(p.Name, p.Request)
		// A handler that panics now did so the first time, as far as it got.
		if failure := new(rpc.Error); errors.As(err, &failure) && failure.Kind == rpc.KindHandler {
			return nil
		}
		return err
	}
	return fmt.Errorf("%s cannot be replayed", catalog.Of(params).Name)
}

// canAct returns why the game cannot be changed now.
func (a *Agent) canAct() error {
	if a.replay != nil && a.crash.Load() == nil {
		return fmt.Errorf("the game is being replayed to tick %d", a.replay.Tick)
	}
	return nil
}
