// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package clipboard

import (
	"github.com/ebipilot/ebipilot/rpc/agent"
)

// These are the hooks that ebipilot puts calls of in the library. A result done says that the call has been
// answered, and must not reach the real clipboard.

// The library's own init sets Unsupported if it finds no program such as xclip. This one runs later, as
// its file's name sorts after theirs.
func init() {
	agent.Clipboard().Connect(func() { Unsupported = false })
}

func pilotRead() (text string, done bool) {
	board := agent.Clipboard()
	return string(board.Read(agent.ClipboardText)), board.IsVirtual()
}

func pilotWrite(text string) (done bool) {
	board := agent.Clipboard()
	board.Write(agent.ClipboardText, []byte(text))
	return board.IsVirtual()
}
