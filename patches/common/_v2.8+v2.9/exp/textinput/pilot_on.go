// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package textinput

import (
	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/internal/hook"
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

var (
	// pilotSession is the session that carries an injected composition, or nil while there is none. It stands
	// in for an input method, which a headless game lacks, as does any game of this version on Linux.
	pilotSession *session

	// pilotCommittedAt is the last tick whose characters pilotCommit has given out.
	pilotCommittedAt pilotTick
)

func init() {
	hook.AppendHookOnBeforeUpdate(pilotContinue)
}

// pilotStart answers a field that asks for input, as system does unless the game is headless. If there is
// nothing to report and a composition is waiting, it opens a session instead.
func pilotStart(system func() (pilotStates, func())) (states pilotStates, end func()) {
	if agent.Headless() {
		states = pilotCommit()
	} else {
		states, end = system()
	}
	composition := ui.PilotComposition()
	if states != nil || composition == nil || composition.Delivered {
		return states, end
	}
	pilotEnd()
	opened := newSession()
	pilotSession = opened
	states = opened.ch
	pilotCompose()
	return states, func() {
		if pilotSession == opened {
			pilotEnd()
		}
	}
}

// pilotCommit returns a session that has committed the tick's characters and ended. It returns nil if there
// are none, or if they have been given out.
func pilotCommit() pilotStates {
	typed := ebiten.AppendInputChars(nil)
	tick := ui.Get().Tick()
	if len(typed) == 0 || tick == pilotCommittedAt {
		return nil
	}
	pilotCommittedAt = tick
	states := make(chan pilotState, 1)
	states <- pilotState{Text: string(typed), Committed: true}
	close(states)
	return states
}

// pilotContinue gives the open session a tick's input. Characters end it, so that the field asks for input
// again and they are committed.
func pilotContinue() error {
	if pilotSession == nil {
		return nil
	}
	if len(ebiten.AppendInputChars(nil)) > 0 {
		pilotEnd()
	} else if ui.PilotComposition() != nil {
		pilotCompose()
	}
	return nil
}

// pilotCompose sends the tick's composition to the open session. An empty one ends the session.
func pilotCompose() {
	composition := ui.PilotComposition()
	composition.Delivered = true
	pilotSession.trySend(pilotState{
		Text:                             composition.Text,
		CompositionSelectionStartInBytes: len(composition.Text),
		CompositionSelectionEndInBytes:   len(composition.Text),
	})
	if composition.Text == "" {
		pilotEnd()
	}
}

func pilotEnd() {
	if pilotSession != nil {
		pilotSession.end()
		pilotSession = nil
	}
}
