// Package trouble tells what has become of a game from what it answers.
package trouble

import "github.com/ebipilot/ebipilot/rpc"

// Lost reports whether an error says that there is no game to run ticks: it has ended, crashed or stalled.
func Lost(err error) bool {
	return err != nil && rpc.AsError(err, rpc.KindRefused).Kind.ExitCode() == rpc.KindNoGame.ExitCode()
}

// Of returns the error of a game that has crashed or stalled, and else nil.
func Of(status rpc.StatusResult) *rpc.Error {
	kind, troubled := map[rpc.Phase]rpc.Kind{rpc.Crashed: rpc.KindCrashed, rpc.Stalled: rpc.KindStalled}[status.Phase]
	if !troubled {
		return nil
	}
	return &rpc.Error{Kind: kind, Message: status.Problem, Stack: status.Stack}
}
