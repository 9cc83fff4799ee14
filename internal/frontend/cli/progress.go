package cli

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/session"
)

// envProgress is the environment variable that turns progress and advice on speed off, with the value 0.
const envProgress = "EBIPILOT_PROGRESS"

var (
	// terminalPace is how often the status line is written over.
	terminalPace = progress.Pace{First: progress.Slow, Every: 500 * time.Millisecond}
	// logPace is how often a line is added where there is no terminal.
	logPace = progress.Pace{First: progress.Slow, Every: 10 * time.Second}
)

// wantsProgress reports whether stderr may have progress, and advice on speed.
func (a *app) wantsProgress() bool {
	wouldSpoilJSON := a.json && a.console.merged
	return os.Getenv(envProgress) != "0" && !wouldSpoilJSON
}

// showProgress shows what is on the board once the command has proved slow, until stop is called.
// The flags must have been read. perJob is for a command that spends most of its time waiting for a save.
func (a *app) showProgress(board *progress.Board, perJob bool) (stop func()) {
	if !a.wantsProgress() {
		return func() {}
	}
	pace := logPace
	show := a.say
	if a.console.hasStatusLine() {
		pace = terminalPace
		show = a.console.setStatus
	}
	pace.PerJob = perJob
	stopFollowing := board.Follow(pace, func(text string, elapsed time.Duration) {
		if text == "" {
			a.console.setStatus("")
			return
		}
		show(fmt.Sprintf("[%v] %s", elapsed.Truncate(time.Second), text))
	})
	return func() {
		stopFollowing()
		a.console.setStatus("")
	}
}

// adviseOn says what would have made a game's last call or script faster, if that was slow. It
// does so after Ctrl-C too, which is how a run that is too slow ends.
func (a *app) adviseOn(ctx context.Context, game *session.Session) {
	if a.wantsProgress() {
		a.advise(game.Advice(context.WithoutCancel(ctx)))
	}
}

func (a *app) advise(advice []string) {
	if !a.wantsProgress() {
		return
	}
	for _, line := range advice {
		a.say(line)
	}
}
