// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package textinput

import (
	"github.com/hajimehoshi/ebiten/v2/internal/hook"
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

// Real text reaches an open session from the input method, not through
// AppendInputChars. Injected text is committed in the same way.
func init() {
	hook.AppendHookOnBeforeUpdate(func() error {
		events, typed := &theTextInput.events, ui.PilotTyped()
		if len(typed) > 0 && events.isOpen() && events.send(textInputState{
			Text:                    string(typed),
			ReplacementStartInBytes: noReplacement,
			ReplacementEndInBytes:   noReplacement,
			CommitKind:              commitRegular,
		}) {
			events.end()
		}
		return nil
	})
}
