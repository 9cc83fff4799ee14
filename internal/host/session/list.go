package session

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// BriefDeadline is the deadline for asking a game something in passing.
const BriefDeadline = 2 * time.Second

// Listed is a running game, as it says that it is.
type Listed struct {
	rpc.Reply
	PID    int          `json:"pid"`
	Name   string       `json:"name,omitempty"`
	Phase  rpc.Phase    `json:"state"`
	Paused bool         `json:"paused"`
	Owner  rundir.Owner `json:"owner"`
	Target string       `json:"target"`
	Socket string       `json:"socket"`
	// IsReplay is set for a hidden process that plays another game's run again.
	IsReplay bool `json:"-"`
}

// Listing is the running games, oldest first.
type Listing struct {
	Games []*Listed `json:"games"`
}

func allGames() ([]process.Found, error) {
	dir, err := rundir.Open()
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindNoGame)
	}
	return process.Games(dir)
}

// List asks each running game how it is.
func List(ctx context.Context) (Listing, error) {
	games, err := allGames()
	if err != nil {
		return Listing{}, err
	}
	listing := Listing{Games: []*Listed{}}
	var asking sync.WaitGroup
	for _, game := range games {
		if !game.IsRunning() {
			continue
		}
		entry := &Listed{PID: game.PID, Name: game.Name, Owner: game.Owner, Target: game.Target, Socket: game.Socket}
		entry.IsReplay = game.Owner == rundir.OwnerTest && game.History == ""
		listing.Games = append(listing.Games, entry)
		asking.Go(func() { entry.fillStatus(ctx, game) })
	}
	asking.Wait()
	return listing, nil
}

// fillStatus lists a game that does not answer as stalled, unless it is between two processes.
func (l *Listed) fillStatus(ctx context.Context, game process.Found) {
	l.Phase = rpc.Stalled
	if game.Relaunching {
		l.Phase = rpc.Relaunching
	}
	client, err := game.Connect(BriefDeadline)
	if err != nil {
		return
	}
	defer func() { _ = client.Close() }()
	status, err := rpc.Call(ctx, client, rpc.Status{})
	if err != nil {
		return
	}
	if game.Relaunching {
		status = duringRelaunch(status)
	}
	l.Reply = status.Reply
	l.Phase = status.Phase
	l.Paused = status.Paused
}

// String returns a table for people.
func (l Listing) String() string {
	if len(l.Games) == 0 {
		return "OK: no games are running"
	}
	var text strings.Builder
	// The table is written to memory, which cannot fail.
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprint(table, "PID\tNAME\tSTATE\tTICK\tOWNER\tTARGET")
	for _, g := range l.Games {
		_, _ = fmt.Fprintf(table, "\n%d\t%s\t%s\t%d\t%s\t%s", g.PID, cmp.Or(g.Name, "-"), g.Phase, g.Tick, g.Owner, g.Target)
	}
	_ = table.Flush()
	return text.String()
}

// Names returns the names of the games that have one, also of those that have ended.
func Names() ([]string, error) {
	games, err := allGames()
	var names []string
	for _, game := range games {
		if game.Name != "" {
			names = append(names, game.Name)
		}
	}
	return names, err
}

// ForgetEnded removes all that is kept of games that have ended, and returns how many those were.
func ForgetEnded() (int, error) {
	dir, err := rundir.Open()
	if err != nil {
		return 0, rpc.AsError(err, rpc.KindIO)
	}
	return process.ForgetEnded(dir)
}
