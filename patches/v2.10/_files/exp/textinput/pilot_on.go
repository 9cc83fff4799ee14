// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package textinput

import (
	"github.com/hajimehoshi/ebiten/v2/internal/hook"
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

func init() {
	hook.AppendHookOnBeforeUpdate(pilotCommitTyped)
}

// pilotCommitTyped commits a tick's injected text to the open session, if there is one. That is
// how real text reaches a session: from the input method, not through AppendInputChars.
func pilotCommitTyped() error {
	typed := ui.PilotTyped()
	events := &theTextInput.events
	if len(typed) == 0 || !events.isOpen() {
		return nil
	}
	sent := events.send(textInputState{
		Text:                    string(typed),
		ReplacementStartInBytes: noReplacement,
		ReplacementEndInBytes:   noReplacement,
		CommitKind:              commitRegular,
	})
	if sent {
		events.end()
	}
	return nil
}
