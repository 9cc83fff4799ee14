// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package textinput

import (
	"github.com/hajimehoshi/ebiten/v2/internal/hook"
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

func init() {
	hook.AppendHookOnBeforeUpdate(pilotDeliver)
}

// pilotDeliver gives a tick's injected text and composition to the open session, if there is one. That
// is how real text reaches a session: from the input method, not through AppendInputChars.
func pilotDeliver() error {
	typed := ui.PilotTyped()
	composition := ui.PilotComposition()
	events := &theTextInput.events
	if (len(typed) == 0 && composition == nil) || !events.isOpen() {
		return nil
	}
	if len(typed) > 0 && events.send(pilotState(string(typed), commitRegular)) {
		events.end()
	}
	if composition != nil {
		// If a commit has just ended the session, the engine keeps this for the next.
		state := pilotState(composition.Text, commitNone)
		state.CompositionSelectionStartInBytes = len(state.Text)
		state.CompositionSelectionEndInBytes = len(state.Text)
		events.send(state)
		composition.Delivered = true
	}
	return nil
}

// pilotState returns the report of some text at the caret.
func pilotState(text string, kind commitKind) textInputState {
	return textInputState{
		Text:                    text,
		ReplacementStartInBytes: noReplacement,
		ReplacementEndInBytes:   noReplacement,
		CommitKind:              kind,
	}
}
