package unpatched

import (
	"fmt"

	"github.com/ebipilot/ebipilot/internal/game/gameproc"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// Prepare puts the process in library mode. It ends a process that was launched for something
// that needs the patch. Call it while packages initialise.
func Prepare(process *gameproc.Process) {
	process.LibraryMode = true
	process.Config.SnapshotDir = ""
	process.Config.NoSnapshots = "the game is in library mode"
	if what := needsPatch(process.Config); what != "" {
		message := protocol.NeedsPatch(what)
		process.Report(handoff.Event{Stage: handoff.Failed, Message: message})
		_, _ = fmt.Fprintln(process.Stderr, "ebipilot:", message)
		process.Abort()
	}
}

// needsPatch names what a launch has asked for that the stock engine cannot give, or returns "".
func needsPatch(config handoff.Config) string {
	switch {
	case config.Trace != "" || config.Lockstep != nil:
		return "verify"
	case config.Inquiry != nil:
		return "why"
	case config.Width > 0:
		return "the option size"
	case config.SkipDraw:
		return "the option skip_draw"
	case config.GPU:
		return "the option gpu"
	case config.Desktop != virtual.View{}:
		return "the option desktop"
	}
	return ""
}
