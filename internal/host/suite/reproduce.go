package suite

import (
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
)

// reproduceCommand returns the shell line that runs one test as this run did.
func reproduceCommand(test report.Test, game session.Options) string {
	file := test.File
	if strings.HasPrefix(file, "-") {
		file = "./" + file
	}
	options := game.Options
	// The seed that counts is the one that the test ran with.
	options.Seed = nil
	args := []string{"ebipilot", "test", file}
	addIf := func(given bool, flag string) {
		if given {
			args = append(args, flag)
		}
	}
	if test.Seed != nil {
		args = append(args, fmt.Sprint("--seed=", *test.Seed))
	}
	addIf(game.Target != "", "--launch="+game.Target)
	args = append(args, launch.Flags(options)...)
	addIf(game.Race, "--race")
	addIf(game.Headed, "--headed")
	addIf(game.Realtime, "--realtime")
	addIf(game.Timeout != DefaultTimeLimit, fmt.Sprint("--timeout=", game.Timeout))
	addIf(game.Deadline != 0 && game.Deadline != rpc.DefaultDeadline, fmt.Sprint("--deadline=", game.Deadline))
	if len(game.Args) > 0 {
		args = append(args, "--")
		args = append(args, game.Args...)
	}
	return report.Command(args...)
}
