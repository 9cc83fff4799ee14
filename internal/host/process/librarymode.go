package process

import (
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/rpc"
)

// checkLibraryMode refuses to start a game in library mode that could not run as spec says.
func checkLibraryMode(spec Spec) error {
	switch {
	case !spec.Program.LibraryMode:
		return nil
	case spec.Sandbox:
		return rpc.Errorf(rpc.KindRefused, "%s", protocol.NeedsPatch("the option sandbox"))
	case spec.Time != "":
		return rpc.Errorf(rpc.KindRefused, "%s", protocol.NeedsPatch("the option time"))
	case !handoff.HasDisplay() && spec.Env["DISPLAY"] == "":
		return rpc.Errorf(rpc.KindNoGame, "%s is in library mode, so it needs a display, and DISPLAY is not set; "+
			"start a server such as Xvfb, or run the test under xvfb-run", spec.Program.Target)
	}
	return nil
}
