// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && linux && !android && !nintendosdk && !playstation5

package textinput

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/internal/hook"
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

// pilotSession is the session that carries an injected composition, or nil while there is none. On Linux
// this version has no input method and keeps no session open, so this one stands in for that of Windows or macOS.
var pilotSession *session

func init() {
	hook.AppendHookOnBeforeUpdate(pilotContinue)
}

// pilotStart is given the engine's answer to a field that asks for input. If that has nothing to report and
// a composition is waiting, it opens a session instead.
func pilotStart(states pilotStates, end func()) (pilotStates, func()) {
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

// pilotContinue gives the open session a tick's input. Characters end it, so that the field asks for input
// again and the engine commits them.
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
