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

// maxListings is how often Games reads a folder in which games keep coming and going.
const maxListings = 5

// Games lists the games in the runtime folder, oldest first, and clears away what dead
// processes have left.
func Games(dir rundir.Dir) ([]Found, error) {
	var games []Found
	var examined []rundir.Record
	// A relaunch that ends during a listing swaps one record for another, and both may be missed.
	for i := range maxListings {
		records, err := dir.Records()
		if err != nil {
			return nil, rpc.AsError(err, rpc.KindNoGame)
		}
		slices.SortFunc(records, func(a, b rundir.Record) int { return b.Started.Compare(a.Started) })
		if i > 0 && slices.EqualFunc(records, examined, func(a, b rundir.Record) bool { return a.PID == b.PID }) {
			break
		}
		games = examineAll(dir, records)
		examined = records
	}
	sweep(dir)
	slices.Reverse(games)
	return games, nil
}

// isSameGame reports whether two records are of one launched game's processes.
func isSameGame(a, b rundir.Record) bool { return a.Control != "" && a.Control == b.Control }

// examineAll returns the games of records, which are newest first, and forgets those that are gone.
func examineAll(dir rundir.Dir, records []rundir.Record) []Found {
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
		isReplaced := slices.ContainsFunc(games, func(later Found) bool { return isSameGame(later.Record, record) })
		if !isReplaced {
			games = append(games, game)
		}
	}
	return games
}

// examine finds out what has become of a record's game, given the games that started
// later. accountedFor is false if both the game and its owner are gone without a word.
func examine(dir rundir.Dir, record rundir.Record, later []Found) (game Found, accountedFor bool) {
	game = Found{Record: record, dir: dir}
	// If a later game has its socket, the pid is another process's by now.
	socketIsTaken := slices.ContainsFunc(later, func(other Found) bool {
		return other.Alive && other.Socket == record.Socket
	})
	game.Alive = record.End == nil && !socketIsTaken && osproc.Alive(record.PID) && rundir.Listening(record.Socket)
	game.noteRelaunch()
	if game.IsRunning() || game.End != nil || rundir.Listening(record.OwnerSocket) {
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
		if !game.IsRunning() {
			game = game.awaitEnd()
		}
		if game.End != nil {
			dir.Forget(game.Record)
			count++
		}
	}
	return count, err
}
