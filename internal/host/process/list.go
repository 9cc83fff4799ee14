package process

import (
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// A game that has ended is remembered, with its log, within these limits.
const (
	keepEnded    = 20
	keepEndedFor = 24 * time.Hour
)

// Games lists the games in the runtime folder, oldest first, and clears away what dead
// processes have left.
func Games(dir rundir.Dir) ([]Found, error) {
	records, err := dir.Records()
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindNoGame)
	}
	slices.SortFunc(records, func(a, b rundir.Record) int { return b.Started.Compare(a.Started) })
	var games []Found
	ended := 0
	for _, record := range records {
		game, accountedFor := examine(dir, record, games)
		expired := false
		if game.End != nil {
			ended++
			expired = ended > keepEnded || time.Since(game.End.Time) > keepEndedFor
		}
		if !accountedFor || expired {
			dir.Forget(record)
			continue
		}
		games = append(games, game)
	}
	sweep(dir)
	slices.Reverse(games)
	return games, nil
}

// examine finds out what has become of a record's game, given the games that started
// later. accountedFor is false if both the game and its owner are gone without a word.
func examine(dir rundir.Dir, record rundir.Record, later []Found) (game Found, accountedFor bool) {
	game = Found{Record: record, dir: dir}
	if record.End != nil {
		return game, true
	}
	// If a later game has its socket, the pid is another process's by now.
	socketIsTaken := slices.ContainsFunc(later, func(other Found) bool {
		return other.Alive && other.Socket == record.Socket
	})
	game.Alive = !socketIsTaken && osproc.Alive(record.PID) && rundir.Listening(record.Socket)
	if game.Alive || rundir.Listening(record.OwnerSocket) {
		return game, true
	}
	// Its owner may have written the End and left since the record was read.
	game.Record, _ = dir.Load(record.PID)
	return game, game.End != nil
}

// ForgetEnded removes all that is kept of games that have ended, and returns how many those were.
func ForgetEnded(dir rundir.Dir) (int, error) {
	games, err := Games(dir)
	count := 0
	for _, game := range games {
		if !game.Alive {
			game = game.awaitEnd()
		}
		if game.End != nil {
			dir.Forget(game.Record)
			count++
		}
	}
	return count, err
}
