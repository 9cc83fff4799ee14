package envelope

import "github.com/ebipilot/ebipilot/rpc"

// IsGameLost reports whether an error says that there is no game to run ticks: it has
// ended, crashed or stalled.
func IsGameLost(err error) bool {
	return err != nil && rpc.AsError(err, rpc.KindRefused).Kind.ExitCode() == rpc.KindNoGame.ExitCode()
}

// FailureIn returns the error of a game whose status says that it has crashed or stalled, and else nil.
func FailureIn(status rpc.StatusResult) *rpc.Error {
	failure := &rpc.Error{Message: status.Problem, Stack: status.Stack, Cause: status.Cause}
	switch status.Phase {
	case rpc.Crashed:
		failure.Kind = rpc.KindCrashed
	case rpc.Stalled:
		failure.Kind = rpc.KindStalled
	default:
		return nil
	}
	return failure
}
